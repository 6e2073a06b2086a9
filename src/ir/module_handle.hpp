#pragma once

#include "ir/module.hpp"

// Always verified.
struct ik_module {
  isokern::ir::Module module;
};
