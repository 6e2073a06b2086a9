#include "streams.hpp"

#include <bit>
#include <map>

namespace isokern::cudart {
namespace {

// Handles are numbers that are never used twice, so a stale one is always noticed.
struct Tables {
  template <class Handle>
  Handle new_handle() {
    return std::bit_cast<Handle>(last_handle += 16);
  }

  std::recursive_mutex mutex;
  std::uintptr_t last_handle = 0;
  std::map<const Device*, std::shared_ptr<Stream>> legacy;
  std::map<cudaStream_t, std::shared_ptr<Stream>> streams;
  std::map<cudaEvent_t, std::pair<Event, Moment>> events;
};

Tables& tables() { return immortal<Tables>(); }

const std::shared_ptr<Stream>& legacy_stream(Device& device) {
  std::shared_ptr<Stream>& stream = tables().legacy[&device];
  if (stream == nullptr) stream = std::make_shared<Stream>(device, Stream::Kind::legacy);
  return stream;
}

template <class Map>
auto entry_of(Map& map, typename Map::key_type handle) {
  const auto found = map.find(handle);
  require(found != map.end(), cudaErrorInvalidResourceHandle, "it was destroyed, or never created");
  return found;
}

Moment record_in(Device& device, ik_queue* queue) {
  ik_event* event = nullptr;
  device.check(ik_event_record(queue, &event));
  return {event, ik_event_release};
}

}  // namespace

Stream::Stream(Device& owner, Kind given) : device(owner), kind(given) {
  ik_queue* usual = nullptr;
  device.check(ik_queue_default(device.handle, &usual));
  queue_ = usual;
  if (kind != Kind::legacy) device.check(ik_queue_create(device.handle, &queue_));
  shares_default_queue_ = queue_ == usual;
}

void Stream::follow(Stream& other) {
  const std::lock_guard lock(tables().mutex);
  std::uint64_t& followed = kind == Kind::legacy ? other.followed_by_legacy_ : legacy_followed_;
  const std::uint64_t submissions = other.submissions_;
  if (followed == submissions || (shares_default_queue_ && other.shares_default_queue_)) return;
  device.check(ik_queue_wait(queue_, record_in(device, other.queue_).get()));
  followed = submissions;
}

void Stream::follow_others() {
  if (kind == Kind::non_blocking) return;
  const std::lock_guard lock(tables().mutex);
  if (kind == Kind::blocking) return follow(*legacy_stream(device));
  for (const auto& [handle, other] : tables().streams) {
    if (&other->device == &device && other->kind == Kind::blocking) follow(*other);
  }
}

Moment Stream::record() {
  Moment moment;
  submit([&](ik_queue* queue) { moment = record_in(device, queue); });
  return moment;
}

void Stream::synchronize() {
  if (kind == Kind::legacy) follow_others();
  device.check(ik_queue_synchronize(queue_));
}

void Stream::finish() {
  follow_others();
  device.check(ik_queue_synchronize(queue_));
}

bool Stream::is_idle() {
  if (kind == Kind::legacy) follow_others();
  std::int32_t done = 0;
  device.check(ik_queue_query(queue_, &done));
  return done != 0;
}

bool has_passed(Device& device, const Moment& moment) {
  std::int32_t done = 1;
  if (moment != nullptr) device.check(ik_event_query(moment.get(), &done));
  return done != 0;
}

std::shared_ptr<Stream> find_stream(cudaStream_t handle) {
  // The legacy stream keeps every order that a thread's own would.
  const auto number = std::bit_cast<std::uintptr_t>(handle);
  Device* const current = number <= 2 ? &working_device() : nullptr;
  const std::lock_guard lock(tables().mutex);
  if (current != nullptr) return legacy_stream(*current);
  const std::shared_ptr<Stream>& stream = entry_of(tables().streams, handle)->second;
  stream->device.require_working();
  return stream;
}

cudaStream_t create_stream(Device& device, Stream::Kind kind) {
  const auto stream = std::make_shared<Stream>(device, kind);
  const std::lock_guard lock(tables().mutex);
  return tables().streams.emplace(tables().new_handle<cudaStream_t>(), stream).first->first;
}

void destroy_stream(cudaStream_t handle) {
  const std::lock_guard lock(tables().mutex);
  const std::shared_ptr<Stream> stream =
      tables().streams.extract(entry_of(tables().streams, handle)).mapped();
  if (stream->kind == Stream::Kind::blocking && !stream->device.is_gone())
    legacy_stream(stream->device)->follow(*stream);
}

cudaEvent_t create_event(const Event& event) {
  const std::lock_guard lock(tables().mutex);
  return tables().events.try_emplace(tables().new_handle<cudaEvent_t>(), event, nullptr).first->first;
}

void destroy_event(cudaEvent_t handle) {
  const std::lock_guard lock(tables().mutex);
  tables().events.erase(entry_of(tables().events, handle));
}

std::pair<Event, Moment> find_event(cudaEvent_t handle) {
  const std::lock_guard lock(tables().mutex);
  const std::pair<Event, Moment>& found = entry_of(tables().events, handle)->second;
  found.first.device.require_working();
  return found;
}

void set_event(cudaEvent_t handle, Moment moment) {
  const std::lock_guard lock(tables().mutex);
  entry_of(tables().events, handle)->second.second = std::move(moment);
}

void destroy_streams_and_events(const Device& device) {
  const std::lock_guard lock(tables().mutex);
  std::erase_if(tables().streams, [&](const auto& entry) { return &entry.second->device == &device; });
  std::erase_if(tables().events, [&](const auto& entry) { return &entry.second.first.device == &device; });
}

}  // namespace isokern::cudart
