#include "errors.hpp"

#include <array>
#include <atomic>
#include <cstdio>
#include <cstring>
#include <mutex>
#include <set>
#include <string_view>
#include <utility>

#include "device.hpp"

using namespace isokern::cudart;

namespace {

// These have no destructors, so they still work in the program's static destructors.
struct Report {
  void set(cudaError_t given, const char* text) {
    code = given;
    std::snprintf(cause.data(), cause.size(), "%s", text);
  }

  cudaError_t code = cudaSuccess;
  std::array<char, 2048> cause{};
};
thread_local Report latest, refusal;
thread_local cudaError_t last_error = cudaSuccess;

// Callers keep what cudaGetErrorString gives for ever.
struct Texts {
  static constexpr std::size_t most = 4096;
  std::mutex mutex;
  std::set<std::string> all;
};

// The faults that leave a GPU's context broken, as its driver names them.
constexpr std::array<std::pair<std::string_view, cudaError_t>, 8> faults{{
    {"(CUDA_ERROR_ILLEGAL_ADDRESS)", cudaErrorIllegalAddress},
    {"(CUDA_ERROR_INVALID_ADDRESS_SPACE)", cudaErrorIllegalAddress},
    {"(CUDA_ERROR_MISALIGNED_ADDRESS)", cudaErrorMisalignedAddress},
    {"(CUDA_ERROR_ILLEGAL_INSTRUCTION)", cudaErrorIllegalInstruction},
    {"(CUDA_ERROR_LAUNCH_TIMEOUT)", cudaErrorLaunchTimeout},
    {"(CUDA_ERROR_LAUNCH_FAILED)", cudaErrorLaunchFailure},
    {"(CUDA_ERROR_HARDWARE_STACK_ERROR)", cudaErrorLaunchFailure},
    {"(CUDA_ERROR_ASSERT)", cudaErrorAssert},
}};

cudaError_t code_of_device_failure(std::string_view message) {
  const auto says = [&](std::string_view words) { return message.find(words) != std::string_view::npos; };
  for (const auto& [name, code] : faults) {
    if (says(name)) return code;
  }
  if (says("(CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES)")) return cudaErrorLaunchOutOfResources;
  if (says("(CUDA_ERROR_INVALID_VALUE)")) return cudaErrorInvalidValue;
  if (says("(CUDA_ERROR_NOT_SUPPORTED)")) return cudaErrorNotSupported;
  return says("cannot compile") ? cudaErrorNoKernelImageForDevice : cudaErrorUnknown;
}

const char* meaning_of(cudaError_t error) {
  switch (error) {
#define ISOKERN_ROW(name, number, meaning) \
  case name: return meaning;
    ISOKERN_CUDA_ERRORS(ISOKERN_ROW)
#undef ISOKERN_ROW
  }
  return "unrecognized error code";
}

}  // namespace

namespace isokern::cudart {

bool Error::is_sticky() const noexcept {
  for (const auto& fault : faults) {
    if (fault.second == code_) return true;
  }
  return false;
}

void announce_bad_setting() {
  static std::atomic_flag has_announced;
  if (!has_announced.test_and_set()) std::fprintf(stderr, "isokern: %s\n", ik_last_error());
}

Error error_of(ik_status status) {
  const char* message = ik_last_error();
  if ((status == IK_ERROR_ARGUMENT || status == IK_ERROR_FILE) && std::strstr(message, "ISOKERN_") != nullptr)
    announce_bad_setting();
  switch (status) {
    case IK_ERROR_ARGUMENT: return Error(cudaErrorInvalidValue, message);
    case IK_ERROR_KERNEL: return Error(cudaErrorNoKernelImageForDevice, message);
    case IK_ERROR_MODULE: return Error(cudaErrorInvalidKernelImage, message);
    case IK_ERROR_NO_DEVICE: return Error(cudaErrorNoDevice, message);
    case IK_ERROR_OUT_OF_MEMORY: return Error(cudaErrorMemoryAllocation, message);
    case IK_ERROR_DEVICE: return Error(code_of_device_failure(message), message);
    case IK_ERROR_INDEX:
    case IK_ERROR_DIVISION:
    case IK_ERROR_OVERFLOW: return Error(cudaErrorAssert, message);
    default: return Error(cudaErrorUnknown, message);
  }
}

cudaError_t record(cudaError_t code, const char* cause) noexcept {
  latest.set(code, cause);
  return last_error = code;
}

void note_refusal(const Error& error) { refusal.set(error.code(), error.what()); }

void report_refusal() {
  if (refusal.code != cudaSuccess) throw Error(refusal.code, refusal.cause.data());
}

}  // namespace isokern::cudart

cudaError_t cudaPeekAtLastError() {
  if (last_error == cudaSuccess && refusal.code != cudaSuccess) record(refusal.code, refusal.cause.data());
  return last_error;
}

cudaError_t cudaGetLastError() {
  const cudaError_t error = cudaPeekAtLastError();
  if (error == refusal.code) refusal.code = cudaSuccess;
  if (error != cudaSuccess && error != sticky_error_of_current_device()) last_error = cudaSuccess;
  return error;
}

const char* cudaGetErrorName(cudaError_t error) {
  switch (error) {
#define ISOKERN_ROW(name, number, meaning) \
  case name: return #name;
    ISOKERN_CUDA_ERRORS(ISOKERN_ROW)
#undef ISOKERN_ROW
  }
  return meaning_of(error);
}

const char* cudaGetErrorString(cudaError_t error) {
  const char* meaning = meaning_of(error);
  if (error != latest.code || latest.cause[0] == '\0') return meaning;
  try {
    std::string text = std::string(meaning) + ": " + latest.cause.data();
    auto& texts = immortal<Texts>();
    const std::lock_guard lock(texts.mutex);
    if (texts.all.size() >= Texts::most && !texts.all.contains(text)) return meaning;
    return texts.all.insert(std::move(text)).first->c_str();
  } catch (const std::exception&) {
    return meaning;
  }
}
