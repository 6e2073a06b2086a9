// What tests in CUDA C++ need of GoogleTest and of Isokern, without their headers.
#pragma once

#include <string>

namespace cuda_test {

bool add(const char* suite, const char* name, const char* file, int line, void (*body)());
[[noreturn]] void fail(const char* file, int line, const std::string& message);
[[noreturn]] void fail_with_last_error(const char* file, int line, const std::string& message);
[[noreturn]] void skip(const std::string& reason);

}  // namespace cuda_test

// Just past some pages of memory. What follows cannot be touched.
char* end_of_guarded_page();

// "cuda", "cpu", "interp" or "opencl".
std::string device_backend();
