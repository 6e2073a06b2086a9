#pragma once

#include <stdexcept>
#include <string>

namespace fake_cuda {

// The driver API's own numbers.
enum Result : int {
  success = 0,
  invalid_value = 1,
  out_of_memory = 2,
  not_initialized = 3,
  deinitialized = 4,
  no_device = 100,
  invalid_device = 101,
  invalid_image = 200,
  invalid_context = 201,
  invalid_ptx = 218,
  invalid_handle = 400,
  not_found = 500,
  illegal_address = 700,
  launch_timeout = 702,
  illegal_instruction = 715,
  misaligned_address = 716,
  system_driver_mismatch = 803,
};

// Something that a correct user of CUDA never does.
class Fault : public std::runtime_error {
 public:
  Fault(Result result, const std::string& message) : std::runtime_error(message), result_(result) {}
  Result result() const { return result_; }

 private:
  Result result_;
};

inline void require(bool condition, Result result, const char* message) {
  if (!condition) throw Fault(result, message);
}

}  // namespace fake_cuda
