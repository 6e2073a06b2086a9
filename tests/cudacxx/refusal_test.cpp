// What cannot be compiled rightly is refused by name, at the user's line.
#include "cudacxx/project.hpp"

namespace {

class Refusal : public Project {
 protected:
  // The fault is on the line that ends with "// here".
  void expect_refused(const std::string& source, const std::string& name) {
    write_file("user.cu", source);
    const std::string before = source.substr(0, source.find("// here"));
    const std::string line = std::to_string(1 + std::ranges::count(before, '\n'));
    EXPECT_THAT(
        cc({"-c", "user.cu"}),
        fails_with(testing::ContainsRegex("user.cu:" + line + ":[0-9]+: (fatal )?error: [^\n]*" + name)));
    EXPECT_THAT(files(), testing::ElementsAre("user.cu"));
  }
};

TEST_F(Refusal, ClangsOwnErrorsPassThrough) {
  expect_refused(R"(
int on_host();
__global__ void k(int* out) { *out = on_host(); }  // here
)",
                 "on_host");
}

TEST_F(Refusal, Textures) {
  expect_refused(R"(
__global__ void k(float* out, unsigned long long image) {
  *out = tex2D<float>(image, 0.5f, 0.5f);  // here
})",
                 "[Tt]extures");
  expect_refused("\ntexture<float, 2> image;  // here\n", "[Tt]extures");
}

TEST_F(Refusal, DynamicParallelism) {
  expect_refused(R"(
__global__ void child() {}
__global__ void parent() { child<<<1, 1>>>(); }  // here
)",
                 "dynamic parallelism");
}

TEST_F(Refusal, Recursion) {
  expect_refused(R"(
__device__ int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }  // here
__global__ void k(int* x) { *x = fibonacci(*x); }
)",
                 "recurs");
}

TEST_F(Refusal, VirtualCalls) {
  expect_refused(R"(
struct Shape { __device__ virtual float area() const = 0; };
__global__ void k(float* out, const Shape* shape) {
  *out = shape->area();  // here
})",
                 "virtual");
}

TEST_F(Refusal, AFunctionOfAnotherFile) {
  expect_refused(R"(
__device__ int elsewhere(int);
__global__ void k(int* x) { *x = elsewhere(*x); }  // here
)",
                 "elsewhere");
}

TEST_F(Refusal, GraphicsInterop) {
  expect_refused("\n#include <cuda_gl_interop.h>  // here\n", "graphics interop");
  expect_refused("\nvoid f() { cudaGraphicsMapResources(0, nullptr); }  // here\n", "graphics interop");
}

TEST_F(Refusal, WhatOnlyNvidiasHardwareHas) {
  expect_refused("\n__global__ void k(int* x) { *x = __activemask(); }  // here\n", "__activemask");
  expect_refused("\n__global__ void k(int* x) { *x = clock64(); }  // here\n", "clock");
  expect_refused("\n__global__ void k(int* x) { *x = __shfl(*x, 0); }  // here\n", "_sync");
  expect_refused(R"(
#include <cooperative_groups.h>
__global__ void k() { cooperative_groups::this_grid().sync(); }  // here
)",
                 "sync");
}

TEST_F(Refusal, AllocationInAKernel) {
  expect_refused("\n__global__ void k(void** x) { *x = malloc(4); }  // here\n", "malloc");
}

TEST_F(Refusal, NvidiasLibraries) {
  expect_refused("\n#include <cublas_v2.h>  // here\n", "cuBLAS");
  expect_refused("\n#include <thrust/device_vector.h>  // here\n", "Thrust");
}

TEST_F(Refusal, AStructWhoseLayoutDiffers) {
  expect_refused(R"(
namespace physics {
template <class T> struct Body {  // here
#ifndef __CUDA_ARCH__
  int name;
#endif
  T mass;
};
}
__global__ void k(physics::Body<float>* bodies) { bodies[1].mass = 1; }
int size = sizeof(physics::Body<float>);
)",
                 "layout of 'struct physics::Body<float>' differs between host and device");
}

TEST_F(Refusal, ALambdaWhoseCapturesDiffer) {
  expect_refused(R"(
template <class F> __global__ void k(F f) { f(); }
void launch(int* out, int value) {
  k<<<1, 1>>>([=] __device__ {  // here
#ifdef __CUDA_ARCH__
    *out = value;
#endif
  });
})",
                 "layout of 'class .lambda at user.cu");
}

TEST_F(Refusal, ALongDoubleArgument) {
  write_file("user.cu", "__global__ void k(long double* x) { *x = 1; }\n");
  EXPECT_THAT(cc({"-c", "user.cu"}), fails_with(HasSubstr("'k(long double*)' takes a long double")));
  expect_refused(R"(
template <class T> struct Sum { T total; };  // here
struct Job { Sum<long double>* sums; };
__global__ void k(Job job) { job.sums[1].total = 1; }
int size = sizeof(Sum<long double>);
)",
                 "layout of 'struct Sum<long double>'");
}

TEST_F(Refusal, NotAStructThatOnlyTheHostUses) {
  write_file("user.cu", R"(
template <class T> struct Sum { T total; };
static_assert(sizeof(Sum<long double>) >= 8, "");
__global__ void k(Sum<float>* x) { x[1].total = 1; }
)");
  EXPECT_THAT(cc({"-c", "user.cu"}), succeeds());
}

TEST_F(Refusal, AModuleWithNoKernel) {
  write_file("user.cu", "template <class T> __global__ void k(T*) {}\n");
  EXPECT_THAT(cc({"--ikm", "user.cu"}), fails_with(HasSubstr("user.cu: error: there is no kernel")));
}

}  // namespace
