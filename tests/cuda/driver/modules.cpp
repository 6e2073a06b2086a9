// Compiling and loading.
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "cuda/driver/driver.hpp"
#include "cuda/emulator/parser.hpp"

using namespace fake_cuda;

namespace {

constexpr int option_error_log = 5, option_error_log_size = 6;

// Through a temporary, because several processes may write the same text.
void save_for_the_assembler(std::string_view ptx) {
  const char* folder = std::getenv("FAKE_CUDA_PTX_DIR");
  if (folder == nullptr) return;
  const std::string path =
      std::string(folder) + "/" + std::to_string(std::hash<std::string_view>()(ptx)) + ".ptx";
  if (std::filesystem::exists(path)) return;
  const std::string temporary = path + "." + std::to_string(getpid());
  std::ofstream(temporary) << ptx;
  require(std::rename(temporary.c_str(), path.c_str()) == 0, invalid_value,
          "cannot write to FAKE_CUDA_PTX_DIR");
}

// CUDA 9.0 came with PTX 6.0, and 11.0 with 7.0. Since then the major versions have risen together.
int newest_ptx_version() { return 10 * std::max(driver_version() / 1000 - 4, 6); }

Program compile(std::string_view ptx, const Gpu& gpu, Memory& memory) {
  save_for_the_assembler(ptx);
  Program program = parse(ptx, memory);
  require(program.version <= newest_ptx_version(), invalid_ptx, "the PTX version is newer than the driver");
  require(program.target <= gpu.capability, invalid_ptx, "the target is newer than the GPU");
  return program;
}

}  // namespace

int cuModuleLoadDataEx(void** module, const void* image, unsigned option_count, int* options, void** values) {
  return serve([&] {
    Gpu& gpu = current_gpu();
    const volatile float three = 3;
    require(1 / three == 0x1.555556p-2F, invalid_value, "a compiler needs the usual float mode");
    char* log = nullptr;
    std::size_t log_size = 0;
    for (unsigned i = 0; i < option_count; ++i) {
      if (options[i] == option_error_log) {
        log = static_cast<char*>(values[i]);
      } else {
        require(options[i] == option_error_log_size, invalid_value, "an option is unknown");
        log_size = reinterpret_cast<std::uintptr_t>(values[i]);
      }
    }
    if (const char* planted = std::getenv("FAKE_CUDA_COMPILE_ERROR")) {
      std::snprintf(log, log_size, "%s", planted);
      return invalid_ptx;
    }
    std::string ptx = static_cast<const char*>(image);
    if (const std::size_t product = ptx.find("mul.rn.f32");
        product != std::string::npos && std::getenv("FAKE_CUDA_MISCOMPILE") != nullptr)
      ptx.replace(product, 3, "add");
    try {
      *module = &gpu.modules.emplace_back(compile(ptx.c_str(), gpu, gpu.memory));
    } catch (const Fault& fault) {
      std::snprintf(log, log_size, "%s", fault.what());
      throw;
    }
    ++gpu.counts.compilations;
    return success;
  });
}

int cuModuleUnload(void* module) {
  return serve([&] {
    Gpu& gpu = current_gpu();
    const auto found = find_handle(gpu.modules, module, "the module is not of the current context");
    gpu.finish();
    for (const std::uint64_t address : found->globals) gpu.memory.release(address);
    gpu.modules.erase(found);
  });
}

int cuModuleGetFunction(void** function, void* module, const char* name) {
  return serve([&] {
    auto& entries =
        find_handle(current_gpu().modules, module, "the module is not of the current context")->entries;
    const auto found = entries.find(name);
    require(found != entries.end(), not_found, "the module has no such entry");
    *function = &found->second;
  });
}
