// Streams and events, and the ordering between the legacy default stream and the blocking ones.
#pragma once

#include <memory>

#include "device.hpp"

namespace isokern::cudart {

// A point in a stream's work.
using Moment = std::shared_ptr<ik_event>;

class Stream {
 public:
  enum class Kind : std::uint8_t { legacy, blocking, non_blocking };

  Stream(Device& owner, Kind given);
  Stream(const Stream&) = delete;
  Stream& operator=(const Stream&) = delete;
  ~Stream() { ik_queue_release(queue_); }

  // Calls `work` with the queue, after making that wait for the streams that this one follows.
  template <class Work>
  void submit(Work work) {
    follow_others();
    const CountedWork counted{*this};
    work(queue_);
  }
  Moment record();
  void synchronize();
  // Also waits for what its next work would.
  void finish();
  bool is_idle();
  // Its later work waits for what `other` has been given so far. One of the two is the legacy stream.
  void follow(Stream& other);

  Device& device;
  const Kind kind;

 private:
  // Work that fails may still have begun.
  struct CountedWork {
    Stream& stream;
    ~CountedWork() { ++stream.submissions_; }
  };

  void follow_others();

  ik_queue* queue_ = nullptr;
  bool shares_default_queue_ = false;
  std::atomic<std::uint64_t> submissions_{0};
  // Counts of submissions, which the mutex of all streams guards.
  std::uint64_t followed_by_legacy_ = 0, legacy_followed_ = 0;
};

struct Event {
  Device& device;
  const bool is_timed;
};

// Takes the special handles too. Throws if the stream does not exist, or its device has a sticky error.
std::shared_ptr<Stream> find_stream(cudaStream_t handle);
cudaStream_t create_stream(Device& device, Stream::Kind kind);
void destroy_stream(cudaStream_t handle);

cudaEvent_t create_event(const Event& event);
void destroy_event(cudaEvent_t handle);
// The moment is null until the event is recorded.
std::pair<Event, Moment> find_event(cudaEvent_t handle);
void set_event(cudaEvent_t handle, Moment moment);

void destroy_streams_and_events(const Device& device);

bool has_passed(Device& device, const Moment& moment);

}  // namespace isokern::cudart
