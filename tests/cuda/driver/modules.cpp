// Compiling and loading. A "binary" is the PTX behind a line that names the GPU which it is for.
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "cuda/driver/driver.hpp"
#include "cuda/emulator/parser.hpp"

using namespace fake_cuda;

namespace {

constexpr int option_error_log = 5, option_error_log_size = 6, input_ptx = 1;
constexpr std::string_view binary_mark = "\177FAKE";

struct Linker {
  char* log = nullptr;
  std::size_t log_size = 0;
  std::string binary;
};

std::list<Linker>& linkers() {
  static auto* const all = new std::list<Linker>();
  return *all;
}

auto find_linker(void* handle) { return find_handle(linkers(), handle, "this is not a linker"); }

std::string binary_header(const Gpu& gpu) {
  return std::string(binary_mark) + std::to_string(gpu.capability) + "\n";
}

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

int cuLinkCreate_v2(unsigned option_count, int* options, void** values, void** linker) {
  return serve([&] {
    current_gpu();
    Linker made;
    for (unsigned i = 0; i < option_count; ++i) {
      if (options[i] == option_error_log) {
        made.log = static_cast<char*>(values[i]);
      } else {
        require(options[i] == option_error_log_size, invalid_value, "an option is unknown");
        made.log_size = reinterpret_cast<std::uintptr_t>(values[i]);
      }
    }
    *linker = &linkers().emplace_back(made);
  });
}

int cuLinkAddData_v2(void* linker, int input_type, void* data, std::size_t size, const char* /*name*/,
                     unsigned option_count, int* /*options*/, void** /*values*/) {
  return serve([&] {
    Linker& state = *find_linker(linker);
    const auto* ptx = static_cast<const char*>(data);
    require(input_type == input_ptx && option_count == 0 && state.binary.empty(), invalid_value,
            "a linker takes one PTX text, with no options");
    require(size != 0 && ptx[size - 1] == '\0', invalid_value, "PTX must end in a null");
    if (const char* log = std::getenv("FAKE_CUDA_COMPILE_ERROR")) {
      std::snprintf(state.log, state.log_size, "%s", log);
      return invalid_ptx;
    }
    try {
      Memory scratch;
      compile(ptx, current_gpu(), scratch);
    } catch (const Fault& fault) {
      std::snprintf(state.log, state.log_size, "%s", fault.what());
      throw;
    }
    state.binary = binary_header(current_gpu()) + ptx;
    ++current_gpu().counts.compilations;
    return success;
  });
}

int cuLinkComplete(void* linker, void** binary, std::size_t* size) {
  return serve([&] {
    current_gpu();
    Linker& state = *find_linker(linker);
    require(!state.binary.empty(), invalid_value, "there is nothing to link");
    *binary = state.binary.data();
    *size = state.binary.size() + 1;
  });
}

int cuLinkDestroy(void* linker) {
  return serve([&] {
    const auto found = find_linker(linker);
    std::ranges::fill(found->binary, '?');  // the binary dies with its linker
    linkers().erase(found);
  });
}

int cuModuleLoadData(void** module, const void* image) {
  return serve([&] {
    Gpu& gpu = current_gpu();
    std::string_view text = static_cast<const char*>(image);
    if (text.starts_with(binary_mark)) {
      require(text.starts_with(binary_header(gpu)), no_binary_for_gpu, "the binary is for another GPU");
      text.remove_prefix(binary_header(gpu).size());
    }
    *module = &gpu.modules.emplace_back(compile(text, gpu, gpu.memory));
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
