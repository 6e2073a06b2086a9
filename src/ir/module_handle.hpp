#pragma once

#include <memory>
#include <mutex>

#include "ir/module.hpp"

struct ik_array;

// Always verified.
struct ik_module {
  isokern::ir::Module module;
  // The present values of its variables, which the runtime makes at their first use.
  mutable std::vector<std::shared_ptr<ik_array>> arrays{};
  mutable std::mutex arrays_mutex{};
};
