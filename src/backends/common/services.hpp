// ik_services, as C++.
#pragma once

#include <optional>
#include <string>

#include "isokern/c/plugin.h"
#include "platform/processor.hpp"

namespace isokern::backends {

void attach_services(const ik_services* table);
const ik_services& services();

std::optional<std::string> setting(const char* name);

// The processor's level, or the lower one that ISOKERN_CPU_LEVEL asks for.
platform::VectorLevel chosen_vector_level();
std::string_view name_of(platform::VectorLevel level);

std::optional<std::string> load_from_cache(std::string_view key);

// The binary that `compile` would give, from the disk cache if it is there.
template <class Compile>
std::string compile_through_cache(const std::string& kernel_name, std::string_view key, Compile&& compile) {
  if (std::optional<std::string> cached = load_from_cache(key)) return *std::move(cached);
  const platform::IeeeFloatMode ieee;
  std::string binary = compile();
  services().log_compilation(kernel_name.c_str());
  services().cache_store(key.data(), key.size(), binary.data(), binary.size());
  return binary;
}

}  // namespace isokern::backends
