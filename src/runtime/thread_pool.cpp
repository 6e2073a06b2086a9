#include "runtime/thread_pool.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <memory>
#include <mutex>
#include <system_error>
#include <vector>

#include "platform/failure.hpp"
#include "platform/process.hpp"
#include "platform/processor.hpp"
#include "platform/text.hpp"
#include "runtime/settings.hpp"

namespace isokern::runtime {
namespace {

constexpr unsigned most_threads = 1024;
// Waking a thread takes about this long, and programs often launch again sooner.
constexpr std::chrono::microseconds spin_time{100};

std::atomic<unsigned> known_thread_count{0};

void wait_for_change(const std::atomic<std::uint32_t>& word, std::uint32_t old) {
  const auto deadline = std::chrono::steady_clock::now() + spin_time;
  while (word.load() == old) {
    if (std::chrono::steady_clock::now() > deadline) return platform::sleep_while_equal(word, old);
    for (int i = 0; i < 4; ++i) platform::relax();
  }
}

class ThreadPool {
 public:
  void run(unsigned threads, std::uint64_t count, void (*task)(void*, std::uint64_t), void* context) {
    const std::lock_guard lock(one_job_);
    threads_ = grow_to(threads);
    task_ = task;
    context_ = context;
    // The same share in every launch, so that a thread finds its part of the arrays in its own cache.
    for (unsigned i = 0; i < threads_; ++i) {
      shares_[i].next.store(count * i / threads_, std::memory_order_relaxed);
      shares_[i].end = count * (i + 1) / threads_;
    }
    gate_ = gate_open;
    ++job_number_;
    platform::wake_all(job_number_);
    work(0);
    // A thread that wakes late finds the gate shut, and is not waited for.
    for (std::uint32_t inside = gate_ -= gate_open; inside != 0; inside = gate_)
      wait_for_change(gate_, inside);
  }

  const std::uint32_t generation = platform::fork_generation();

 private:
  static constexpr std::uint32_t gate_open = 1U << 31;  // the other bits count the workers inside

  struct alignas(128) Share {
    std::atomic<std::uint64_t> next{0};
    std::uint64_t end = 0;
  };

  // If the system refuses a thread, the others do its share.
  unsigned grow_to(unsigned threads) {
    try {
      for (; started_ < threads; ++started_)
        platform::start_background_thread(
            [this, id = started_, seen = job_number_.load()] { serve(id, seen); });
    } catch (const std::system_error&) {
      return started_;
    }
    return threads;
  }

  [[noreturn]] void serve(unsigned id, std::uint32_t seen) {
    for (bool needed = true;;) {
      if (needed) {
        wait_for_change(job_number_, seen);
      } else {
        platform::sleep_while_equal(job_number_, seen);
      }
      seen = job_number_;
      if (!enter()) continue;
      needed = id < threads_;
      if (needed) work(id);
      if (--gate_ == 0) platform::wake_all(gate_);
    }
  }

  bool enter() {
    std::uint32_t gate = gate_;
    while ((gate & gate_open) != 0) {
      if (gate_.compare_exchange_weak(gate, gate + 1)) return true;
    }
    return false;
  }

  // Its own share first, and then what is left of the others.
  void work(unsigned id) {
    const platform::IeeeFloatMode ieee;
    for (unsigned i = 0; i < threads_; ++i) {
      Share& share = shares_[(id + i) % threads_];
      while (share.next.load(std::memory_order_relaxed) < share.end) {
        const std::uint64_t task = share.next.fetch_add(1, std::memory_order_relaxed);
        if (task < share.end) task_(context_, task);
      }
    }
  }

  std::mutex one_job_;
  unsigned started_ = 1, threads_ = 1;
  void (*task_)(void*, std::uint64_t) = nullptr;
  void* context_ = nullptr;
  std::vector<Share> shares_{most_threads};
  alignas(128) std::atomic<std::uint32_t> job_number_{0};
  alignas(128) std::atomic<std::uint32_t> gate_{0};
};

// Pools are never destroyed. After a fork the child abandons the parent's, whose threads it lacks.
ThreadPool& current_pool() {
  static std::atomic<ThreadPool*> current{nullptr};
  ThreadPool* pool = current;
  if (pool != nullptr && pool->generation == platform::fork_generation()) return *pool;
  auto fresh = std::make_unique<ThreadPool>();
  return current.compare_exchange_strong(pool, fresh.get()) ? *fresh.release() : *pool;
}

}  // namespace

unsigned thread_count() {
  if (const unsigned known = known_thread_count) return known;
  const std::optional<std::string> text = setting("ISOKERN_THREADS");
  const unsigned count =
      text ? parse_number<unsigned>(*text).value_or(0) : std::min(platform::usable_cores(), most_threads);
  if (count == 0 || count > most_threads) {
    throw Failure(IK_ERROR_ARGUMENT, format("ISOKERN_THREADS is \"$\"; it must be from 1 to $",
                                            text.value_or(""), most_threads));
  }
  return known_thread_count = count;
}

void forget_thread_count() { known_thread_count = 0; }

void parallel_for(std::uint64_t count, void (*run)(void*, std::uint64_t), void* context) {
  const auto threads = static_cast<unsigned>(std::min<std::uint64_t>(thread_count(), count));
  if (threads > 1) return current_pool().run(threads, count, run, context);
  const platform::IeeeFloatMode ieee;
  for (std::uint64_t task = 0; task < count; ++task) run(context, task);
}

}  // namespace isokern::runtime
