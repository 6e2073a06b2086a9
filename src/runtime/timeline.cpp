#include "runtime/timeline.hpp"

#include <fstream>

#include "platform/failure.hpp"
#include "platform/files.hpp"
#include "platform/fork_safe_mutex.hpp"
#include "platform/process.hpp"
#include "platform/text.hpp"
#include "runtime/settings.hpp"

namespace isokern::runtime {
namespace {

struct TimelineFile {
  platform::ForkSafeMutex mutex;
  std::ofstream stream;
  unsigned threads = 0;
};

thread_local TimedLaunch* timed_launch = nullptr;

std::string json_string(std::string_view text) {
  std::string quoted = "\"";
  for (const char letter : text) {
    const auto byte = static_cast<unsigned char>(letter);
    quoted +=
        byte < ' ' || letter == '"' || letter == '\\' ? "\\u" + hex_digits(byte, 4) : std::string(1, letter);
  }
  return quoted + '"';
}

std::string microseconds(Moment::duration duration) {
  const auto nanoseconds = std::chrono::nanoseconds(duration).count();
  return format("$.$", nanoseconds / 1000, std::to_string(1000 + nanoseconds % 1000).substr(1));
}

}  // namespace

bool start_timeline() {
  if (timeline_state == TimelineState::on) return true;
  std::optional<std::string> name = setting("ISOKERN_TRACE");
  auto& file = immortal<TimelineFile>();
  const std::lock_guard lock(file.mutex);
  if (timeline_state == TimelineState::unknown && name) {
    if (const std::size_t mark = name->find("%p"); mark != std::string::npos)
      name->replace(mark, 2, std::to_string(platform::process_id()));
    const std::filesystem::path path = platform::path_from_utf8(*name);
    // The format lets the list stay open, so a crash loses nothing. A fork's child appends to the same file.
    const bool is_written = !(std::ofstream(path, std::ios::binary) << "[\n").flush().fail();
    file.stream = std::ofstream(path, std::ios::binary | std::ios::app);
    if (!is_written || !file.stream)
      throw Failure(IK_ERROR_FILE, format("cannot write \"$\", which ISOKERN_TRACE names", *name));
  }
  timeline_state = name ? TimelineState::on : TimelineState::off;
  return name.has_value();
}

void forget_timeline() {
  auto& file = immortal<TimelineFile>();
  const std::lock_guard lock(file.mutex);
  file.stream = std::ofstream();
  timeline_state = TimelineState::unknown;
}

bool is_timeline_writable() noexcept {
  try {
    return start_timeline();
  } catch (const std::exception&) {
    return false;
  }
}

void record_event(const TimelineEvent& event, Moment start) {
  const Moment::duration taken = std::chrono::steady_clock::now() - start;
  std::string details = "\"device\":" + json_string(event.device);
  if (event.count != 0)
    details += format(",\"$\":$", event.category == "copy" ? "bytes" : "items", event.count);
  if (!event.reason.empty()) details += ",\"reason\":" + json_string(event.reason);

  auto& file = immortal<TimelineFile>();
  const std::lock_guard lock(file.mutex);
  thread_local const unsigned thread = ++file.threads;
  file.stream << format(R"({"ph":"X","cat":"$","name":$,"ts":$,"dur":$,"pid":$,"tid":$,"args":{$}},)"
                        "\n",
                        event.category, json_string(event.name), microseconds(start.time_since_epoch()),
                        microseconds(taken), platform::process_id(), thread, details)
              << std::flush;
}

TimedLaunch::TimedLaunch(TimelineEvent event) : event_(event) { timed_launch = this; }

TimedLaunch::~TimedLaunch() { timed_launch = nullptr; }

void TimedLaunch::end_preparation(std::string_view category) {
  if (timed_launch == nullptr) return;
  catching([&] {
    record_event({category, timed_launch->event_.name, timed_launch->event_.device}, timed_launch->start_);
  });
  timed_launch->start_ = std::chrono::steady_clock::now();
}

}  // namespace isokern::runtime
