#pragma once

#include <condition_variable>
#include <future>
#include <list>
#include <mutex>
#include <thread>

#include "teinei/translate.h"

namespace teinei::server {

/// Translates the requests that wait at one time as one batch. None waits for a batch to fill.
class Batcher {
 public:
  explicit Batcher(const ModelOptions& options);

  /// Throws an HttpError if the texts are too long or the queue is full.
  std::vector<Translation> translate(std::vector<std::string> texts,
                                     const TranslateOptions& options);
  [[nodiscard]] const std::string& language() const { return translator_.language(); }

 private:
  struct Job {
    std::vector<std::string> texts;
    TranslateOptions options;
    std::size_t bytes = 0;
    std::promise<std::vector<Translation>> done;
  };

  void work(const std::stop_token& stop);
  void run(std::list<Job>& batch) const;

  Translator translator_;
  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::list<Job> queue_;
  std::size_t queued_bytes_ = 0;
  std::vector<std::jthread> workers_;
};

}  // namespace teinei::server
