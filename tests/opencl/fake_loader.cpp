// A libOpenCL.so.1 that lists devices and refuses every program. FAKE_OPENCL_PLATFORMS has a letter for each
// platform: c has a CPU, g a GPU, w a GPU without f64 or subnormals, o a GPU with OpenCL C 1.1, e no device,
// x a GPU that does not open, and b is broken. n passes for NVIDIA's, and its log is the program's source.
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <string>

namespace {

constexpr int no_device = -1, out_of_host_memory = -6, build_failure = -11, invalid_value = -30,
              invalid_operation = -59, no_platform = -1001;

// A platform and its device are both a pointer to their letter.
char letter_of(void* handle) { return *static_cast<char*>(handle); }

struct Answer {
  std::size_t room;
  void* destination;
  std::size_t* size;

  int bytes(const void* source, std::size_t length) const {
    if (size != nullptr) *size = length;
    if (destination == nullptr) return 0;
    if (room < length) return invalid_value;
    std::memcpy(destination, source, length);
    return 0;
  }
  int text(const std::string& words) const { return bytes(words.c_str(), words.size() + 1); }
  int narrow(std::uint32_t number) const { return bytes(&number, sizeof number); }
  int wide(std::uint64_t number) const { return bytes(&number, sizeof number); }
};

std::string latest_source;

void* make_object(int* result) {
  static char object;
  *result = 0;
  return &object;
}

}  // namespace

extern "C" {

int clGetPlatformIDs(unsigned room, void** platforms, unsigned* count) {
  char* letters = std::getenv("FAKE_OPENCL_PLATFORMS");
  if (letters == nullptr) return no_platform;
  if (count != nullptr) *count = static_cast<unsigned>(std::strlen(letters));
  for (unsigned i = 0; i < room; ++i) platforms[i] = letters + i;
  return 0;
}

int clGetPlatformInfo(void* platform, unsigned query, std::size_t room, void* value, std::size_t* size) {
  if (letter_of(platform) == 'n') return Answer{room, value, size}.text("NVIDIA CUDA");
  return Answer{room, value, size}.text(query == 0x0902 ? std::string("Platform ") + letter_of(platform)
                                                        : "OpenCL 1.2");
}

int clGetDeviceIDs(void* platform, std::uint64_t /*type*/, unsigned room, void** devices, unsigned* count) {
  if (letter_of(platform) == 'e') return no_device;
  if (letter_of(platform) == 'b') return out_of_host_memory;
  if (count != nullptr) *count = 1;
  if (room != 0) devices[0] = platform;
  return 0;
}

int clGetDeviceInfo(void* device, unsigned query, std::size_t room, void* value, std::size_t* size) {
  const Answer answer{room, value, size};
  const char letter = letter_of(device);
  const std::size_t extents[]{256, 256, 64};
  if (letter == 'n' && query == 0x1030)
    return answer.text(
        "cl_khr_fp64 cl_nv_device_attribute_query cl_khr_int64_base_atomics cl_khr_int64_extended_atomics");
  switch (query) {
    case 0x1000: return answer.wide(letter == 'c' ? 2 : 4);  // type
    case 0x1004: return answer.wide(256);                    // items in a group
    case 0x1005: return answer.bytes(extents, sizeof extents);
    case 0x1017: return answer.wide(1024);                         // bytes of arguments
    case 0x101b: return answer.wide(letter == 'w' ? 0xa6 : 0xa7);  // what f32 has
    case 0x101f: return answer.wide(1 << 30);                      // global memory
    case 0x1023: return answer.wide(32 << 10);                     // local memory
    case 0x1026:                                                   // little-endian
    case 0x1027:                                                   // available
    case 0x1028: return answer.narrow(1);                          // has a compiler
    case 0x102b: return answer.text(letter == 'c' ? "Fake CPU" : "Fake GPU");
    case 0x102d: return answer.text(letter == 'n' ? "550.54.15" : "1.0");
    case 0x102e: return answer.text("FULL_PROFILE");
    case 0x1030: return answer.text(letter == 'w' ? "cl_khr_fp64_not" : "cl_khr_icd cl_khr_fp64");
    case 0x103d: return answer.text(letter == 'o' ? "OpenCL C 1.1 " : "OpenCL C 1.2 ");
    case 0x4000: return answer.narrow(9);  // compute capability
    default: return invalid_value;
  }
}

void* clCreateContext(const std::intptr_t*, unsigned, void* const* devices, void*, void*, int* result) {
  if (letter_of(devices[0]) != 'x') return make_object(result);
  *result = out_of_host_memory;
  return nullptr;
}
void* clCreateCommandQueue(void*, void*, std::uint64_t, int* result) { return make_object(result); }
void* clCreateBuffer(void*, std::uint64_t, std::size_t, const void*, int* result) {
  return make_object(result);
}
void* clCreateProgramWithSource(void*, unsigned, const char** source, const std::size_t*, int* result) {
  latest_source = *source;
  return make_object(result);
}

int clBuildProgram(void*, unsigned, void* const*, const char*, void*, void*) { return build_failure; }

int clGetProgramBuildInfo(void*, void* device, unsigned, std::size_t room, void* value, std::size_t* size) {
  if (letter_of(device) == 'n') return Answer{room, value, size}.text(latest_source);
  return Answer{room, value, size}.text("<source>:1:1: error: this driver compiles nothing\n");
}

int clEnqueueFillBuffer(void*, void*, const void*, std::size_t, std::size_t, std::size_t, unsigned,
                        void* const*, void**) {
  return 0;
}
int clEnqueueCopyBuffer(void*, void*, void*, std::size_t, std::size_t, std::size_t, unsigned, void* const*,
                        void**) {
  return 0;
}
int clEnqueueWriteBuffer(void*, void*, unsigned, std::size_t, std::size_t, const void*, unsigned,
                         void* const*, void**) {
  return 0;
}
int clFinish(void*) { return 0; }
int clReleaseContext(void*) { return 0; }
int clReleaseMemObject(void*) { return 0; }
int clReleaseProgram(void*) { return 0; }

// Without a program, nothing gets as far as these.
int clCreateKernel() { return invalid_operation; }
int clCreateProgramWithBinary() { return invalid_operation; }
int clEnqueueNDRangeKernel() { return invalid_operation; }
int clEnqueueReadBuffer() { return invalid_operation; }
int clFlush() { return invalid_operation; }
int clGetProgramInfo() { return invalid_operation; }
int clReleaseKernel() { return invalid_operation; }
#ifndef INCOMPLETE
int clSetKernelArg() { return invalid_operation; }
#endif
}
