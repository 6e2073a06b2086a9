#include "driver/refusals.hpp"

#include <algorithm>
#include <cstring>
#include <sstream>
#include <stdexcept>

namespace isokern::cudacxx {
namespace {

struct Library {
  std::string_view prefix;  // of its headers' names and of what follows -l
  std::string_view name;
};

constexpr Library libraries[] = {
    {"cublas", "cuBLAS"},     {"cufft", "cuFFT"},         {"curand", "cuRAND"},     {"cusparse", "cuSPARSE"},
    {"cusolver", "cuSOLVER"}, {"cudnn", "cuDNN"},         {"cutensor", "cuTENSOR"}, {"cufile", "cuFile"},
    {"cupti", "CUPTI"},       {"nccl", "NCCL"},           {"npp", "NPP"},           {"nvrtc", "NVRTC"},
    {"nvjpeg", "nvJPEG"},     {"nvJitLink", "nvJitLink"}, {"nvToolsExt", "NVTX"},   {"nvtx3/", "NVTX"},
    {"nvml", "NVML"},         {"nvidia-ml", "NVML"},      {"thrust/", "Thrust"},    {"cub/", "CUB"},
    {"cuda/", "libcu++"},     {"mma.h", "WMMA"}};

std::string library_refusal(std::string_view name) {
  for (const Library& library : libraries) {
    if (name.starts_with(library.prefix))
      return "NVIDIA's library " + std::string(library.name) + " is not supported";
  }
  return "";
}

std::string header_refusal(std::string_view header) {
  if (header.starts_with("cuda") &&
      (header.ends_with("_interop.h") || is_one_of(header, "cudaGL.h cudaEGL.h")))
    return "graphics interop is not supported";
  if (header == "cuda_device_runtime_api.h") return "dynamic parallelism is not supported";
  if (is_one_of(header, "cuda_bf16.h cuda_fp8.h")) return "bfloat16 and 8-bit floats are not supported";
  if (is_one_of(header, "cuda_pipeline.h cuda_awbarrier.h cooperative_groups/memcpy_async.h"))
    return "asynchronous copies and barriers in kernels are not supported";
  return library_refusal(header);
}

// `message` is what follows "error: ".
std::string refusal_behind(const std::string& message) {
  const auto has = [&](std::string_view text) { return message.find(text) != std::string::npos; };
  const std::size_t open = message.find('\'');
  if (open == std::string::npos) return "";
  const std::string name = message.substr(open + 1, message.find('\'', open + 1) - open - 1);
  if (has("' file not found")) return header_refusal(name);
  if (has("reference to __global__ function") || has("function '__cudaPushCallConfiguration' in __") ||
      has("call to '__cudaPushCallConfiguration'"))
    return "dynamic parallelism (a launch from a kernel) is not supported";
  if (!has("undeclared identifier") && !has("unknown type name") && !has("no template named")) return "";
  if (name.starts_with("cudaGraphics") || name.starts_with("cudaGL"))
    return "graphics interop is not supported";
  for (const std::string_view prefix :
       {"tex1D", "tex2D", "tex3D", "texCubemap", "surf1D", "surf2D", "surf3D"})
    if (name.starts_with(prefix)) return "textures and surfaces are not supported";
  if (name == "texture" || (name.starts_with("cuda") && (has("Texture") || has("Surface"))))
    return "textures and surfaces are not supported";
  return "";
}

// A refused header may exist, as our stub or in NVIDIA's toolkit. Its errors are then far from the user's
// line.
std::string refused_include(const Words& positions) {
  for (std::size_t i = 1; i < positions.size(); ++i) {
    const std::size_t folder = positions[i].rfind("/include/");
    if (!positions[i].starts_with('/') || folder == std::string::npos) continue;
    std::string header = positions[i].substr(folder + std::strlen("/include/"));
    if (header.starts_with("cccl/")) header.erase(0, std::strlen("cccl/"));
    const std::string refusal = header_refusal(header.substr(0, header.find(':')));
    if (!refusal.empty()) return positions[i - 1] + ":1: error: " + refusal + '\n';
  }
  return "";
}

}  // namespace

void refuse_flag(Arguments& arguments) {
  Arguments ahead = arguments;
  const std::string flag = arguments.peek();
  if (ahead.take_switch("-dc --device-c -dlink --device-link -dlto --dlink-time-opt") ||
      ahead.take_value("-rdc --relocatable-device-code") == "true") {
    throw std::runtime_error(flag +
                             ": relocatable device code is not supported; a kernel and all that it "
                             "calls must be in one source file and its headers");
  }
  if (arguments.take_name("-ptx --ptx -cubin --cubin -fatbin --fatbin -optix-ir --optix-ir"))
    throw std::runtime_error(flag + ": NVIDIA's formats are not supported; --ikm writes a portable module");
}

bool wants_library(const std::string& name) {
  if (name == "cuda") throw std::runtime_error("-lcuda: NVIDIA's driver API is not supported");
  if (const std::string refusal = library_refusal(name); !refusal.empty())
    throw std::runtime_error("-l" + name + ": " + refusal);
  return !is_one_of(name, "cudart cudart_static cudadevrt culibos");
}

std::string explain_refusals(const std::string& diagnostics) {
  constexpr std::string_view included = "In file included from ";
  std::istringstream lines(diagnostics);
  std::string explained, headline;
  Words positions;  // "FILE:LINE" of each #include that leads to a diagnostic, then of the diagnostic
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with(included)) {
      positions.push_back(line.substr(included.size(), line.size() - included.size() - 1));
    } else {
      const std::size_t marker = std::min(line.find(": fatal error: "), line.find(": error: "));
      if (marker != std::string::npos) {
        positions.push_back(line.substr(0, marker));
        if (headline.empty()) headline = refused_include(positions);
        const std::size_t message = line.find("error: ", marker) + std::strlen("error: ");
        const std::string refusal = refusal_behind(line.substr(message));
        if (!refusal.empty()) line.insert(message, refusal + ": ");
      }
      positions.clear();
    }
    explained += line + '\n';
  }
  return headline + explained;
}

}  // namespace isokern::cudacxx
