// runtime_guest NAME is a user's program that does one thing in a fresh process, and prints what it found.
#pragma once

#include <iostream>

#include "runtime/kernels.hpp"

// Define one at namespace scope.
struct Scenario {
  Scenario(const char* name, void (*body)());
};

// Enough for the CPU to share it among its workers.
inline constexpr std::size_t shared_length = 300'000;

std::string setting(const char* name, const char* otherwise);
