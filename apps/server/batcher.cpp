#include "server/batcher.h"

#include "parallel/workers.h"
#include "server/http.h"

namespace teinei::server {
namespace {

/// DeepL's limit too.
constexpr std::size_t kMaxJobBytes = 128 << 10;
constexpr std::size_t kMaxQueuedBytes = 1 << 20;
constexpr std::size_t kBatchBytes = 16 << 10;

}  // namespace

Batcher::Batcher(const ModelOptions& options) : translator_(options) {
  for (int i = 0; i < parallel::worker_count(options.threads); ++i)
    workers_.emplace_back([this](const std::stop_token& stop) { work(stop); });
}

std::vector<Translation> Batcher::translate(std::vector<std::string> texts,
                                            const TranslateOptions& options) {
  Job job{std::move(texts), options};
  for (const std::string& text : job.texts) job.bytes += text.size() + 1;
  if (job.bytes > kMaxJobBytes)
    throw HttpError(413, "the texts are over 128 KiB; send less at once");
  auto result = job.done.get_future();
  {
    const std::scoped_lock lock(mutex_);
    if (queued_bytes_ + job.bytes > kMaxQueuedBytes)
      throw HttpError(429, "the translation queue is full; try again in a moment");
    queued_bytes_ += job.bytes;
    queue_.push_back(std::move(job));
  }
  changed_.notify_one();
  return result.get();
}

void Batcher::work(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (changed_.wait(lock, stop, [&] { return !queue_.empty(); })) {
    std::list<Job> batch;
    std::size_t bytes = 0;
    for (auto next = queue_.begin(); next != queue_.end() && bytes < kBatchBytes;) {
      const auto job = next++;
      if (!batch.empty() && job->options != batch.front().options) continue;
      bytes += job->bytes;
      batch.splice(batch.end(), queue_, job);
    }
    queued_bytes_ -= bytes;
    lock.unlock();
    run(batch);
    lock.lock();
  }
}

void Batcher::run(std::list<Job>& batch) const {
  std::vector<std::string> texts;
  for (const Job& job : batch) texts.insert(texts.end(), job.texts.begin(), job.texts.end());
  std::vector<Translation> results;
  try {
    results = translator_.translate_batch(texts, batch.front().options);
  } catch (...) {
    for (Job& job : batch) job.done.set_exception(std::current_exception());
    return;
  }
  auto next = results.begin();
  for (Job& job : batch) {
    const auto first = std::exchange(next, next + std::ssize(job.texts));
    job.done.set_value({first, next});
  }
}

}  // namespace teinei::server
