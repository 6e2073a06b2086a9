// Small programs that other compilers have got wrong, each with constants and with values from an array.
#include <cmath>

#include "isokern/c/runtime.h"
#include "on_both_sides.cuh"

namespace {

template <int... inputs, class Function>
void check_gives(Function function, const Results& expected) {
  const DeviceVector<int> array(std::vector{inputs...});
  CHECK_EQ(on_device(expected.size(), [=, in = array.data()] __device__(int i) { return function(in[i]); }),
           expected);
  CHECK_EQ(on_device(expected.size(),
                     [=] __device__(int i) {
                       const long long folded[]{static_cast<long long>(function(inputs))...};
                       return folded[i];
                     }),
           expected);
}

template <class Real>
__host__ __device__ long long bits_of(Real number) {
  return __builtin_bit_cast(std::conditional_t < sizeof number == 8, long long, int >, number);
}

}  // namespace

CUDA_TEST(KnownFaults, loops) {
  check_gives<0, 3, 31, 32, 33>(
      [] __device__(int high) {
        int sum = 0;
        for (int k = 0; k <= high; ++k) sum += k;
        return sum;
      },
      {0, 6, 496, 528, 561});
  check_gives<0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11>(
      [] __device__(int cell) {
        int neighbours = 0;
        for (int y = cell / 4 - 1; y <= cell / 4 + 1; ++y) {
          if (y < 0 || y >= 3) continue;
          for (int x = cell % 4 - 1; x <= cell % 4 + 1; ++x) {
            if (x < 0 || x >= 4 || y * 4 + x == cell) continue;
            ++neighbours;
          }
        }
        return neighbours;
      },
      {3, 5, 5, 3, 5, 8, 8, 5, 3, 5, 5, 3});
  check_gives<0, 1, 2, 3, 4, 5, 6, 7, 8>(
      [] __device__(int i) {
        int k = 0;
        for (;; ++k) {
          if (k * k >= i) break;
        }
        return k;
      },
      {0, 1, 2, 2, 2, 3, 3, 3, 3});
  check_gives<0, 1, 2, 3, 4>(
      [] __device__(int turns) {
        int a = 1, b = 2, c = 3;
        while (turns-- > 0) {
          const int first = a;
          a = b, b = c, c = first;
        }
        return 100 * a + 10 * b + c;
      },
      {123, 231, 312, 123, 231});
}

CUDA_TEST(KnownFaults, integers) {
  check_gives<0x1c8>(
      [] __device__(int whole) {
        const unsigned char b = whole;
        return b * 10000 + (b >> 1) * 10 + (b > 100) + 2 * (float(b) == 200);
      },
      {2001003});
  check_gives<int(0x90000000)>([] __device__(unsigned u) { return u / 3 * 100LL + (u >> 28) * 10 + (u > 7); },
                               {80530636891});
  check_gives<-1, 4>([] __device__(int m) { return m < 5U; }, {0, 1});
  check_gives<int(4000000000)>([] __device__(unsigned u) { return bits_of(float(u)); }, {bits_of(4e9F)});
  check_gives<3, 0, -4, 0, 6>([] __device__(int d) { return d != 0 ? 12 / d : -1; }, {4, -1, -3, -1, 2});
}

CUDA_TEST(KnownFaults, the_right_of_an_assignment_comes_first) {
  check_gives<5>(
      [] __device__(int first) {
        int a[]{first};
        return a[0] += [](int* changed) { return *changed = 100, 1; }(a);
      },
      {101});
}

CUDA_TEST(KnownFaults, a_nan_takes_the_right_branches) {
  check_gives<0x7fc00000, 0>(
      [] __device__(int bits) {
        const float x = __int_as_float(bits);
        return (x < 1) * 10000 + (x >= 1) * 1000 + !(x < 1) * 100 + (x == x) * 10 + (x != x);
      },
      {101, 10010});
}

CUDA_TEST(KnownFaults, literals_keep_their_bits) {
  check_gives<0, 1, 2, 3, 4, 5>(
      [] __device__(int i) {
        const long long all[]{bits_of((i + 3.0) * 0.1), bits_of(1.00000012F), bits_of(-0.0),
                              bits_of(HUGE_VAL),        bits_of(5e-324),      INT64_MIN};
        return all[i];
      },
      {bits_of(0.30000000000000004), 0x3f800001, INT64_MIN, 0x7ffLL << 52, 1, INT64_MIN});
}

CUDA_TEST(KnownFaults, hard_arguments) {
  check_gives<1>(
      [] __device__(double one) {
        const double ratios[]{atan2(one, 1.0) / 0.78539816339744828,
                              sin(1e22 * one) / -0.85220084976718879,
                              lgamma(0.5 * one) / 0.57236494292470008,
                              erfc(10 * one) / 2.0884875837625449e-45,
                              log1p(1e-18 * one) / 1e-18,
                              pow(-2 * one, 3.0) / -8};
        int wrong = 0;
        for (const double ratio : ratios) wrong = 10 * wrong + !(fabs(ratio - 1) < 1e-15);
        return wrong;
      },
      {0});
}

template <class Given>
__global__ void copy_three(int* out, const int* in, Given given) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = i < given(3) ? in[i] : -1;
}

CUDA_TEST(KnownFaults, lanes_that_are_off_load_nothing_past_a_page) {
  if (device_backend() != "cpu" && device_backend() != "interp") SKIP("only the CPU reads the host's pages");
  int* const last = reinterpret_cast<int*>(end_of_guarded_page()) - 3;
  std::vector<int> expected(256, -1);
  for (int i = 0; i < 3; ++i) expected[i] = last[i] = 5 + i;
  with_constant_and_loaded([&](auto given) {
    const DeviceVector<int> out(256);
    copy_three<<<2, 128>>>(out.data(), last, given);
    CHECK_EQ(out.to_host(), expected);
  });
}

__global__ void größe(int* y, const int* x) {
  const int σ = threadIdx.x, local = 2, half = 1;
  y[σ] = local * x[σ];
  y[σ] += half * x[σ];
}

CUDA_TEST(KnownFaults, any_name_will_do_and_one_array_may_have_two) {
  const DeviceVector<int> values(std::vector{1, 2, 3});
  größe<<<1, 3>>>(values.data(), values.data());
  CHECK_EQ(values.to_host(), std::vector{4, 8, 12});
}

// A kernel of its own, since one that has been launched stays as it was made.
__global__ void number(int* y) { y[threadIdx.x] = threadIdx.x; }
constexpr int line_of_number = __LINE__ - 1;

CUDA_TEST(KnownFaults, checks_name_a_write_out_of_bounds_and_the_next_launch_works) {
  ik_configure("ISOKERN_CHECK", "1");
  int* four = nullptr;
  cudaMalloc(&four, 4 * sizeof(int));
  number<<<1, 5>>>(four);
  const cudaError_t error = cudaDeviceSynchronize();
  const std::string text = cudaGetErrorString(error);
  cudaDeviceReset();
  const DeviceVector<int> again(4);
  number<<<1, 4>>>(again.data());
  ik_configure("ISOKERN_CHECK", "");
  CHECK_EQ(error, cudaErrorAssert);
  const std::string expected =
      "known_faults_test.cu:" + std::to_string(line_of_number) +
      ": kernel \"number\" wrote element 4 of array argument 1, which has 4 elements";
  CHECK_EQ(text.find(expected) != std::string::npos ? expected : text, expected);
  CHECK_EQ(again.to_host(), std::vector{0, 1, 2, 3});
}
