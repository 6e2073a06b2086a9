// Starting and stopping, settings and errors.
#include "cuda/driver/driver.hpp"

#include <unistd.h>

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <sstream>
#include <utility>

using namespace fake_cuda;

namespace {

std::atomic<bool> is_shut_down{false};
std::atomic<pid_t> starting_process{0};

struct ResultText {
  Result result;
  const char* name;
  const char* words;
};
constexpr std::array<ResultText, 16> result_texts{{
    {success, "CUDA_SUCCESS", "no error"},
    {invalid_value, "CUDA_ERROR_INVALID_VALUE", "invalid argument"},
    {out_of_memory, "CUDA_ERROR_OUT_OF_MEMORY", "out of memory"},
    {not_initialized, "CUDA_ERROR_NOT_INITIALIZED", "initialization error"},
    {deinitialized, "CUDA_ERROR_DEINITIALIZED", "driver shutting down"},
    {no_device, "CUDA_ERROR_NO_DEVICE", "no CUDA-capable device is detected"},
    {invalid_device, "CUDA_ERROR_INVALID_DEVICE", "invalid device ordinal"},
    {invalid_image, "CUDA_ERROR_INVALID_IMAGE", "device kernel image is invalid"},
    {invalid_context, "CUDA_ERROR_INVALID_CONTEXT", "invalid device context"},
    {invalid_ptx, "CUDA_ERROR_INVALID_PTX", "a PTX JIT compilation failed"},
    {invalid_handle, "CUDA_ERROR_INVALID_HANDLE", "invalid resource handle"},
    {not_found, "CUDA_ERROR_NOT_FOUND", "named symbol not found"},
    {illegal_address, "CUDA_ERROR_ILLEGAL_ADDRESS", "an illegal memory access was encountered"},
    {misaligned_address, "CUDA_ERROR_MISALIGNED_ADDRESS", "misaligned address"},
    {system_driver_mismatch, "CUDA_ERROR_SYSTEM_DRIVER_MISMATCH", "unsupported display driver combination"},
}};

int describe(int result, const char* ResultText::* part, const char** text) {
  const auto found =
      std::ranges::find_if(result_texts, [&](const ResultText& row) { return row.result == result; });
  *text = found == result_texts.end() ? nullptr : (*found).*part;
  return *text == nullptr ? invalid_value : success;
}

void add_gpus(const std::string& list) {
  std::istringstream in(list);
  for (std::string item; list != "none" && std::getline(in, item, ',');) {
    const int capability = 10 * std::stoi(item) + std::stoi(item.substr(item.find('.') + 1));
    driver().gpus.push_back(
        {capability, item.ends_with("-prohibited"), item.ends_with("-full"), Memory(driver().gpus.size())});
  }
}

}  // namespace

// Never destroyed, so that it can still report a call that comes too late.
Driver& fake_cuda::driver() {
  static auto* const instance = new Driver();
  return *instance;
}

std::uint64_t fake_cuda::number_setting(const char* name, std::uint64_t otherwise) {
  const char* text = std::getenv(name);
  return text == nullptr ? otherwise : std::stoull(text);
}

int fake_cuda::driver_version() { return static_cast<int>(number_setting("FAKE_CUDA_VERSION", 12040)); }
std::uint64_t fake_cuda::memory_capacity() { return number_setting("FAKE_CUDA_MEMORY", 1 << 30); }

void fake_cuda::require_alive() {
  require(!is_shut_down, deinitialized, "the process is exiting");
  require(starting_process == 0 || starting_process == getpid(), not_initialized,
          "this is the child of a fork");
}

int fake_cuda::report(const char* function, const Fault& fault) {
  std::fprintf(stderr, "fake CUDA: %s: %s\n", function, fault.what());
  return fault.result();
}

int fake_cuda::planted_result(std::string_view function) {
  Driver& state = driver();
  for (const char* letting_go : {"fake_cuda", "cuCtxPop", "cuMemFree", "cuModuleUnload"}) {
    if (function.starts_with(letting_go)) return success;
  }
  if (state.calls_to_failure == 0 || --state.calls_to_failure != 0) return success;
  if (state.failure_stays) state.calls_to_failure = 1;
  return state.planted_result;
}

std::uint64_t fake_cuda_fail_call(std::uint64_t number, int result, int stays) {
  const std::lock_guard lock(driver().mutex);
  driver().planted_result = result;
  driver().failure_stays = stays != 0;
  return std::exchange(driver().calls_to_failure, number);
}

void fake_cuda_shut_down() { is_shut_down = true; }

void fake_cuda_count(int gpu, FakeCudaCounts* counts) {
  serve([&] {
    *counts = gpu_numbered(gpu).counts;
    counts->contexts = gpu_numbered(gpu).is_retained ? 1 : 0;
    counts->pending_commands = gpu_numbered(gpu).queue.size();
    for (const Queue& stream : gpu_numbered(gpu).streams) counts->pending_commands += stream.size();
    counts->loaded_modules = gpu_numbered(gpu).modules.size();
  });
}

int cuInit(unsigned flags) {
  if (flags != 0) return invalid_value;
  if (const auto error = static_cast<int>(number_setting("FAKE_CUDA_INIT_ERROR", success))) return error;
  const std::lock_guard lock(driver().mutex);
  if (starting_process.exchange(getpid()) == 0) {
    const char* list = std::getenv("FAKE_CUDA_GPUS");
    add_gpus(list == nullptr ? "9.0" : list);
    std::atexit(fake_cuda_shut_down);
  }
  return driver().gpus.empty() ? no_device : success;
}

int cuDriverGetVersion(int* version) {
  *version = driver_version();
  return success;
}

int cuGetErrorName(int result, const char** name) { return describe(result, &ResultText::name, name); }
int cuGetErrorString(int result, const char** words) { return describe(result, &ResultText::words, words); }
