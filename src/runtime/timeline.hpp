// What ISOKERN_TRACE writes: Chrome's trace events, which Perfetto opens.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>

namespace isokern::runtime {

enum class TimelineState : std::uint8_t { off, unknown, on };
inline constinit std::atomic<TimelineState> timeline_state{TimelineState::unknown};

// Reads the setting if need be. Throws if the file cannot be written.
bool start_timeline();
// Call it when ISOKERN_TRACE has changed.
void forget_timeline();

inline bool is_timeline_on() {
  return timeline_state.load(std::memory_order_relaxed) != TimelineState::off && start_timeline();
}

struct TimelineEvent {
  std::string_view category, name, device;
  std::string_view reason{};
  std::uint64_t count = 0;  // of a launch's items, or a copy's bytes
};

using Moment = std::chrono::steady_clock::time_point;

// It lasted from `start` until now.
void record_event(const TimelineEvent& event, Moment start);

// Why a copy is made. The kernel's name, if any, follows the text.
struct CopyReason {
  std::string_view text, kernel{};
};

// A launch reports a timeline that cannot be written. A copy must not fail for that.
bool is_timeline_writable() noexcept;

template <class Copy>
void timed_copy(std::string_view name, std::string_view device, CopyReason reason, std::uint64_t bytes,
                Copy copy) {
  if (timeline_state.load(std::memory_order_relaxed) == TimelineState::off || !is_timeline_writable())
    return copy();
  const Moment start = std::chrono::steady_clock::now();
  copy();
  record_event({"copy", name, device, std::string(reason.text).append(reason.kernel), bytes}, start);
}

// Back ends compile within a launch, and report only the end of that. The launch's own event starts there.
class TimedLaunch {
 public:
  explicit TimedLaunch(TimelineEvent event);
  TimedLaunch(const TimedLaunch&) = delete;
  TimedLaunch& operator=(const TimedLaunch&) = delete;
  ~TimedLaunch();

  // For this thread's launch in progress, if that is timed.
  static void end_preparation(std::string_view category);
  void finish() const { record_event(event_, start_); }

 private:
  TimelineEvent event_;
  Moment start_ = std::chrono::steady_clock::now();
};

}  // namespace isokern::runtime
