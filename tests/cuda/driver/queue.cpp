#include <cstring>

#include "cuda/driver/gpu.hpp"

namespace fake_cuda {

void Queue::launch(const Launch& launch, void* const* arguments) {
  const std::size_t first = argument_bytes_.size();
  argument_bytes_.resize(first + launch.entry->parameters.size());
  for (const Segment::Variable& parameter : launch.entry->parameters.variables())
    std::memcpy(&argument_bytes_[first + parameter.offset], *arguments++, parameter.size);
  add(Run{launch, first});
}

void Queue::record(Event& event) {
  event.queue = this;
  event.position = added_ + 1;
  add(Stamp{&event, event.position});
}

void Queue::wait(const Event& event) {
  if (event.queue != nullptr) add(Wait{event.queue, event.position});
}

bool Queue::poll(std::uint64_t position) {
  constexpr std::uint64_t patience = 100;
  if (!has_reached(position) && ++polls_ >= patience) run_to(position);
  return has_reached(position);
}

void Queue::add(const Command& command) {
  constexpr std::size_t longest = 1024;
  polls_ = 0;
  commands_.push_back(command);
  ++added_;
  if (commands_.size() >= longest) finish();
}

void Queue::execute(const Command& command) const {
  if (const auto* copy = std::get_if<Copy>(&command)) {
    std::memcpy(copy->destination, copy->source, copy->size);
  } else if (const auto* fill = std::get_if<Fill>(&command)) {
    std::memset(fill->destination, fill->value, fill->size);
  } else if (const auto* stamp = std::get_if<Stamp>(&command)) {
    if (stamp->event->queue == this && stamp->event->position == stamp->position)
      stamp->event->time = std::chrono::steady_clock::now();
  } else if (const auto* wait = std::get_if<Wait>(&command)) {
    wait->queue->run_to(wait->position);
  } else {
    auto [launch, first] = std::get<Run>(command);
    launch.parameters = std::span(argument_bytes_).subspan(first);
    run(launch);
  }
}

void Queue::run_to(std::uint64_t position) {
  require(failure_ == success, failure_, "an earlier kernel has failed");
  try {
    for (; executed_ < position; ++executed_) execute(commands_[commands_.size() - size()]);
  } catch (const Fault& fault) {
    failure_ = fault.result();
    throw;
  }
  if (size() != 0) return;
  commands_.clear();
  argument_bytes_.clear();
}

}  // namespace fake_cuda
