#include "parallel/workers.h"

#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <future>
#include <vector>

namespace teinei::parallel {
namespace {

Delivery failure() {
  return [error = std::current_exception()] { std::rethrow_exception(error); };
}

}  // namespace

int worker_count(int threads) {
  const int cores = tbb::info::default_concurrency();
  return threads > 0 ? std::min(threads, cores) : cores;
}

void for_each_index(std::size_t count, int threads, const std::function<void(std::size_t)>& work) {
  if (count == 1 || threads == 1) {
    for (std::size_t i = 0; i < count; ++i) work(i);
    return;
  }
  tbb::task_arena(worker_count(threads)).execute([&] {
    tbb::parallel_for(std::size_t{0}, count, work);
  });
}

void for_each_waiting(std::size_t count, int threads,
                      const std::function<void(std::size_t)>& work) {
  std::atomic<std::size_t> next = 0;
  const auto drain = [&] {
    try {
      for (std::size_t i = 0; (i = next++) < count;) work(i);
    } catch (...) {
      next = count;
      throw;
    }
  };
  std::vector<std::future<void>> workers(std::min<std::size_t>(threads, count));
  for (auto& worker : workers) worker = std::async(std::launch::async, drain);
  for (auto& worker : workers) worker.get();
}

void run_in_order(int threads, const std::function<Job()>& next) {
  bool failed = false;
  const auto take = [&](tbb::flow_control& flow) -> Job {
    try {
      Job job = failed ? Job() : next();
      if (!job) flow.stop();
      return job;
    } catch (...) {
      failed = true;
      return [delivery = failure()] { return delivery; };
    }
  };
  const auto run = [](const Job& job) {
    try {
      return job();
    } catch (...) {
      return failure();
    }
  };
  const int workers = worker_count(threads);
  tbb::task_arena(workers).execute([&] {
    tbb::parallel_pipeline(
        workers == 1 ? 1 : std::size_t{3} * workers,
        tbb::make_filter<void, Job>(tbb::filter_mode::serial_in_order, take) &
            tbb::make_filter<Job, Delivery>(tbb::filter_mode::parallel, run) &
            tbb::make_filter<Delivery, void>(tbb::filter_mode::serial_in_order,
                                             [](const Delivery& deliver) { deliver(); }));
  });
}

}  // namespace teinei::parallel
