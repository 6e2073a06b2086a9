#include <map>
#include <stdexcept>

#include "peers/opencl.hpp"
#include "peers/space.hpp"

namespace bench::opencl {
namespace {

// query(size, text, size_needed) is a clGet...Info call.
std::string text_from(const auto& query) {
  std::size_t size = 0;
  check(query(0, nullptr, &size));
  std::string text(size + 1, '\0');
  check(query(size, text.data(), nullptr));
  text.resize(text.find('\0'));
  return text;
}

// A listing fails when it has nothing to list, which is no error here.
template <class Handle>
std::vector<Handle> list_from(const auto& query) {
  cl_uint count = 0;
  if (query(0, nullptr, &count) != CL_SUCCESS || count == 0) return {};
  std::vector<Handle> handles(count);
  check(query(count, handles.data(), nullptr));
  return handles;
}

// Isokern's description of an OpenCL device starts with the device's name. Its other CPU devices meet PoCL.
cl_device_id find_device(const std::string& name, const std::string& description) {
  const bool wants_pocl = !name.starts_with("opencl");
  const cl_device_type type = wants_pocl ? CL_DEVICE_TYPE_CPU : CL_DEVICE_TYPE_ALL;
  for (cl_platform_id platform : list_from<cl_platform_id>(clGetPlatformIDs)) {
    const std::string platform_name = text_from([&](std::size_t size, char* text, std::size_t* needed) {
      return clGetPlatformInfo(platform, CL_PLATFORM_NAME, size, text, needed);
    });
    const auto devices = list_from<cl_device_id>([&](cl_uint size, cl_device_id* found, cl_uint* needed) {
      return clGetDeviceIDs(platform, type, size, found, needed);
    });
    for (cl_device_id device : devices) {
      const std::string device_name = text_from([&](std::size_t size, char* text, std::size_t* needed) {
        return clGetDeviceInfo(device, CL_DEVICE_NAME, size, text, needed);
      });
      if (wants_pocl ? platform_name == "Portable Computing Language" : description.starts_with(device_name))
        return device;
    }
  }
  return nullptr;
}

// It lasts as long as the process.
struct Session {
  explicit Session(cl_device_id chosen) : device(chosen) {
    cl_int status = CL_SUCCESS;
    context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, &status);
    check(status);
    queue = clCreateCommandQueue(context, device, 0, &status);
    check(status);
  }

  cl_device_id device;
  cl_context context = nullptr;
  cl_command_queue queue = nullptr;
  std::map<Loops, std::map<std::string, cl_kernel>> kernels;
};

Session* selected = nullptr;

// Isokern and nvcc round quotients and square roots correctly, so the peer does too where its device can.
const char* build_options() {
  cl_device_fp_config floats = 0;
  check(clGetDeviceInfo(selected->device, CL_DEVICE_SINGLE_FP_CONFIG, sizeof floats, &floats, nullptr));
  return (floats & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT) != 0 ? "-cl-fp32-correctly-rounded-divide-sqrt" : "";
}

cl_kernel build(const std::string& source, Loops loops) {
  const char* unrolled = "#define UNROLL _Pragma(\"unroll\")\n#define UNROLL_BY_8 _Pragma(\"unroll 8\")\n";
  std::array pieces{loops == Loops::unrolled ? unrolled : "#define UNROLL\n#define UNROLL_BY_8\n",
                    source.c_str()};
  cl_int status = CL_SUCCESS;
  cl_program program =
      clCreateProgramWithSource(selected->context, pieces.size(), pieces.data(), nullptr, &status);
  check(status);
  if (clBuildProgram(program, 1, &selected->device, build_options(), nullptr, nullptr) != CL_SUCCESS) {
    throw std::runtime_error(
        "OpenCL cannot build the peer: " + text_from([&](std::size_t size, char* text, std::size_t* needed) {
          return clGetProgramBuildInfo(program, selected->device, CL_PROGRAM_BUILD_LOG, size, text, needed);
        }));
  }
  cl_kernel kernel = clCreateKernel(program, "peer", &status);
  check(status);
  check(clReleaseProgram(program));
  return kernel;
}

class OpenclSpace : public Space {
 public:
  bool select(const std::string& name, const std::string& description) override {
    cl_device_id device = find_device(name, description);
    if (device != nullptr) selected = &sessions_.try_emplace(device, device).first->second;
    return device != nullptr;
  }

  std::shared_ptr<void> allocate(std::size_t bytes) override {
    cl_int status = CL_SUCCESS;
    cl_mem buffer = clCreateBuffer(selected->context, CL_MEM_READ_WRITE, bytes, nullptr, &status);
    check(status);
    return {buffer, clReleaseMemObject};
  }

  void fill(void* memory, unsigned char byte, std::size_t bytes) override {
    const std::shared_ptr<void> host = host_space().allocate(bytes);
    host_space().fill(host.get(), byte, bytes);
    upload(memory, host.get(), bytes);
  }

  void upload(void* memory, const void* host, std::size_t bytes) override {
    check(clEnqueueWriteBuffer(selected->queue, static_cast<cl_mem>(memory), CL_TRUE, 0, bytes, host, 0,
                               nullptr, nullptr));
  }

  void download(void* host, void* memory, std::size_t bytes) override {
    check(clEnqueueReadBuffer(selected->queue, static_cast<cl_mem>(memory), CL_TRUE, 0, bytes, host, 0,
                              nullptr, nullptr));
  }

  void wait() override { check(clFinish(selected->queue)); }

 private:
  std::map<cl_device_id, Session> sessions_;
};

OpenclSpace space;
const bool added = device_spaces().emplace("opencl", &space).second;

}  // namespace

void check(cl_int status) {
  if (status != CL_SUCCESS) throw std::runtime_error("OpenCL: error " + std::to_string(status));
}

cl_kernel kernel_of(const std::string& source, Loops loops) {
  cl_kernel& kernel = selected->kernels[loops][source];
  if (kernel == nullptr) kernel = build(source, loops);
  return kernel;
}

void enqueue(cl_kernel kernel, const Range& range) {
  std::array<std::size_t, 2> items{}, group{};
  for (const int axis : {0, 1}) {
    group[axis] = range.group_size[axis];
    items[axis] = range.groups[axis] * group[axis];
  }
  check(clEnqueueNDRangeKernel(selected->queue, kernel, items[1] == 1 ? 1 : 2, nullptr, items.data(),
                               group.data(), 0, nullptr, nullptr));
}

}  // namespace bench::opencl
