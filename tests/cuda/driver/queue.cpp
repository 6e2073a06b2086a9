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

void Queue::add(const Command& command) {
  constexpr std::size_t longest = 1024;
  commands_.push_back(command);
  if (commands_.size() >= longest) finish();
}

void Queue::execute(const Command& command) const {
  if (const auto* copy = std::get_if<Copy>(&command)) {
    std::memcpy(copy->destination, copy->source, copy->size);
  } else if (const auto* fill = std::get_if<Fill>(&command)) {
    std::memset(fill->destination, fill->value, fill->size);
  } else {
    auto [launch, first] = std::get<Run>(command);
    launch.parameters = std::span(argument_bytes_).subspan(first);
    run(launch);
  }
}

void Queue::finish() {
  require(failure_ == success, failure_, "an earlier kernel has failed");
  try {
    for (const Command& command : commands_) execute(command);
  } catch (const Fault& fault) {
    failure_ = fault.result();
    throw;
  }
  commands_.clear();
  argument_bytes_.clear();
}

}  // namespace fake_cuda
