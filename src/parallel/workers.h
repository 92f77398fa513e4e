#pragma once

#include <cstddef>
#include <functional>

namespace teinei::parallel {

/// `threads`, or for 0 the number of cores that this process may use.
int worker_count(int threads);

/// Calls `work` with each index below `count`, on up to `threads` threads.
void for_each_index(std::size_t count, int threads, const std::function<void(std::size_t)>& work);

/// The same for work that mostly waits, on `threads` threads however many cores there are. After a
/// failure no more work starts, and what has started ends before the failure is thrown.
void for_each_waiting(std::size_t count, int threads, const std::function<void(std::size_t)>& work);

/// What is left to do with a finished job, in the order of the jobs: printing it, for example.
using Delivery = std::function<void()>;
using Job = std::function<Delivery()>;

/// Runs the jobs that `next` hands out, until it gives an empty one, a few at a time. If `next` or
/// a job throws, every job before it is delivered first.
void run_in_order(int threads, const std::function<Job()>& next);

}  // namespace teinei::parallel
