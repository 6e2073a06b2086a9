// All that a test in CUDA C++ includes. GoogleTest is behind bridge.cpp, since it would be parsed twice a
// file.
#pragma once

#include <cuda_runtime.h>

#include <cstdio>
#include <cstring>
#include <string>
#include <type_traits>
#include <vector>

#include "bridge.hpp"

#define CUDA_TEST(suite, name)                                           \
  static void suite##_##name();                                          \
  static const bool suite##_##name##_is_registered =                     \
      cuda_test::add(#suite, #name, __FILE__, __LINE__, suite##_##name); \
  static void suite##_##name()

// Each of these ends the test, from any depth of calls.
#define CHECK(...) ((__VA_ARGS__) ? void() : cuda_test::fail(__FILE__, __LINE__, "false: " #__VA_ARGS__))
#define CHECK_EQ(a, ...) cuda_test::check_equal(a, __VA_ARGS__, #a " and " #__VA_ARGS__, __FILE__, __LINE__)
#define SKIP(reason) cuda_test::skip(reason)

namespace cuda_test {

template <class T>
std::string describe(const T& value) {
  char text[32];
  if constexpr (std::is_convertible_v<T, std::string> && !std::is_null_pointer_v<T>) {
    return '"' + std::string(value) + '"';
  } else if constexpr (std::is_floating_point_v<T>) {
    std::snprintf(text, sizeof text, "%.17g", static_cast<double>(value));
    return text;
  } else if constexpr (std::is_enum_v<T>) {
    return std::to_string(static_cast<long long>(value));
  } else if constexpr (std::is_integral_v<T>) {
    return std::to_string(value);
  } else {
    std::string bytes = "bytes";
    for (std::size_t i = 0; i < sizeof value; ++i) {
      std::snprintf(text, sizeof text, " %02x", reinterpret_cast<const unsigned char*>(&value)[i]);
      bytes += text;
    }
    return bytes;
  }
}

template <class T>
std::string describe(const std::vector<T>& values) {
  std::string text;
  for (const T& value : values) text += (text.empty() ? "" : ", ") + describe(value);
  return '{' + text + '}';
}

template <class A, class B>
void check_equal(const A& a, const B& b, const char* source, const char* file, int line) {
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wsign-compare"
  if (a == b) return;
#pragma clang diagnostic pop
  fail(file, line, std::string(source) + " differ:\n  " + describe(a) + "\n  " + describe(b));
}

}  // namespace cuda_test

// Gives a kernel's numbers as constants, or as read from memory, since folding could hide a fault in either.
struct Constant {
  __device__ int operator()(int n) const { return n; }
};
struct Loaded {
  __device__ int operator()(int n) const { return n + *zero; }
  const int* zero;
};

// Device memory that starts as zeros, or as a copy.
template <class T>
class DeviceVector {
 public:
  explicit DeviceVector(std::size_t size) : size_(size) {
    CHECK_EQ(cudaMalloc(reinterpret_cast<void**>(&data_), bytes()), cudaSuccess);
    CHECK_EQ(cudaMemset(data_, 0, bytes()), cudaSuccess);
  }
  DeviceVector(const std::vector<T>& values) : DeviceVector(values.size()) {
    CHECK_EQ(cudaMemcpy(data_, values.data(), bytes(), cudaMemcpyHostToDevice), cudaSuccess);
  }
  DeviceVector(const DeviceVector&) = delete;
  DeviceVector& operator=(const DeviceVector&) = delete;
  ~DeviceVector() { cudaFree(data_); }

  T* data() const { return data_; }
  std::size_t size() const { return size_; }

  // Fails the test if an earlier launch did.
  std::vector<T> to_host() const {
    std::vector<T> values(size_);
    const cudaError_t launched = cudaGetLastError();
    const cudaError_t status = launched != cudaSuccess
                                   ? launched
                                   : cudaMemcpy(values.data(), data_, bytes(), cudaMemcpyDeviceToHost);
    if (status != cudaSuccess)
      cuda_test::fail_with_last_error(__FILE__, __LINE__, cudaGetErrorString(status));
    return values;
  }

 private:
  std::size_t bytes() const { return size_ * sizeof(T); }

  T* data_ = nullptr;
  std::size_t size_;
};

template <class Test>
void with_constant_and_loaded(Test test) {
  const DeviceVector<int> zero(1);
  test(Constant{});
  test(Loaded{zero.data()});
}
