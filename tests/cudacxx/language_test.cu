#include <climits>

#include "on_both_sides.cuh"

namespace {

struct Record {
  int cells[3];
  int id;
};

struct Mixed {
  unsigned char first;
  double real;
  short small;
  unsigned char last;
};

struct __attribute__((packed)) Packed {
  char tag;
  long long wide;
  float real;
};

template <class T>
class Span {
 public:
  __host__ __device__ Span(T* first, int count) : first_(first), count_(count) {}
  __device__ T* begin() const { return first_; }
  __device__ T* end() const { return first_ + count_; }

 private:
  T* first_;
  int count_;
};

void need_pointers_in_memory() {
  if (device_backend() == std::string("opencl"))
    SKIP("OpenCL 1.2 has no generic pointers, and none in memory");
}

}  // namespace

CUDA_TEST(Language, integers_keep_their_width_and_sign) {
  check_on_both_sides(64, [] __host__ __device__(int i) {
    const unsigned char byte = 0x1c8 + i;
    const unsigned big = 0x90000000U + i;
    const short small = -300 * i;
    const unsigned long long wide = 0x9e3779b97f4a7c15ULL * i;
    unsigned long long mix =
        (byte > 100) + (byte >> 1) + big / 3 + (big >> 28) + (i - 1 < 5U) + small / 7 + small % 7;
    mix = mix * 31 + (wide >> i) + (static_cast<long long>(wide) >> 7) + wide % (i + 1) + -(i > 9);
    mix = mix * 31 + static_cast<unsigned>(static_cast<float>(big)) + static_cast<int>(-2.5 * i);
    int sum = 0;
    unsigned product = 0;
    mix = mix * 31 + __builtin_add_overflow(INT_MAX - 30, i, &sum) +
          2 * __builtin_mul_overflow(big >> 5, unsigned(i), &product);
    mix = mix * 31 + __builtin_bswap32(big) + __builtin_ctzll(wide | 1ULL << 63) +
          __builtin_rotateleft32(big, i);
    return static_cast<long long>(mix + sum + product);
  });
}

CUDA_TEST(Language, undefined_results_are_the_same_whether_or_not_they_are_folded) {
  const auto at_edges = [] __device__(int zero) {
    return 12 / zero + 12 % zero * 10 + (1 << (zero + 33)) * 1000 +
           (static_cast<int>(3e10F + zero) == INT_MAX) * 10000;
  };
  CHECK_EQ(on_device(1, at_edges), Results{12120});
  CHECK_EQ(on_device(1, [=] __device__(int) { return at_edges(0); }), Results{12120});
}

CUDA_TEST(Language, products_are_fused_by_default) {
  const DeviceVector<double> numbers(std::vector{1 + 0x1p-27});
  CHECK_EQ(on_device(1, [a = numbers.data()] __device__(int) { return (*a * *a - (1 + 0x1p-26)) * 0x1p54; }),
           Results{1});
}

__global__ void copy_record(Record* records) {
  Record copy = records[0];
  copy.cells[records[0].id - 6] = 50;
  records[1] = copy;
  records[0].id = 8;
}

CUDA_TEST(Language, a_struct_is_copied_whole) {
  const DeviceVector<int> records(std::vector{4, 5, 6, 7, 0, 0, 0, 0});
  copy_record<<<1, 1>>>(reinterpret_cast<Record*>(records.data()));
  CHECK_EQ(records.to_host(), std::vector{4, 5, 6, 8, 4, 50, 6, 7});
}

__global__ void spill_arguments(char byte, Mixed mixed, bool flag, float real, long long wide, Record record,
                                double* out) {
  record.cells[byte + 4] += 100;
  const double all[] = {double(byte),           double(mixed.first), mixed.real, double(mixed.small),
                        double(mixed.last),     double(flag),        real,       double(wide),
                        double(record.cells[1])};
  out[threadIdx.x] = all[threadIdx.x];
}

CUDA_TEST(Language, arguments_arrive_unchanged_and_each_item_has_its_own) {
  const DeviceVector<double> out(9);
  spill_arguments<<<1, 9>>>(-3, {200, 0.1, -7, 9}, true, 1.5F, 1LL << 40, {{1, 2, 3}, 4}, out.data());
  CHECK_EQ(out.to_host(), std::vector<double>{-3, 200, 0.1, -7, 9, 1, 1.5, 0x1p40, 102});
}

CUDA_TEST(Language, packed_members_are_read_and_written) {
  const DeviceVector<Packed> records(std::vector<Packed>{{1, -5, 0.5F}, {2, 1LL << 50, 8}});
  CHECK_EQ(on_device(2, [p = records.data()] __device__(int i) { return p[i].wide += p[i].real *= 2; }),
           Results{-4, 1LL << 50});
  CHECK(records.to_host()[1].real == 16 && records.to_host()[1].tag == 2);
}

struct Fields {
  unsigned low : 5;
  int middle : 13;
  unsigned high : 6;
  char after;
};

struct Seven {
  unsigned char first;
  char rest[7];
};

CUDA_TEST(Language, bit_fields_and_pieces_of_structs_may_have_any_number_of_bytes) {
  check_on_both_sides(40, [] __host__ __device__(int i) {
    Fields chosen[2] = {{1, -2, 3, 4}, {31, 4095, 63, -1}}, kept = chosen[i % 2];
    Seven one{1, "abcdef"}, other{2, "ghijkl"}, table[2] = {one, other};
    for (int k = 0; k < i; ++k) {
      kept.middle -= kept.high++ * k;
      chosen[k % 2].high += kept.low--;
      one = k % 3 == 0 ? table[k % 2] : other;
      other.first += ++one.first;
      table[i % 2] = one;
    }
    return kept.middle * 1000003LL + chosen[1].high * 1009 + chosen[1].after +
           table[1].first * table[0].rest[5];
  });
}

CUDA_TEST(Language, local_arrays_and_tables_take_any_index) {
  check_on_both_sides(40, [] __host__ __device__(int i) {
    static const short primes[] = {2, 3, 5, 7, 11};
    int counts[300] = {};
    char text[] = "local arrays";
    for (int k = 0; k < i; ++k) counts[k * k % 300] += primes[k % 5];
    __builtin_memmove(text + i % 3, text + 1, i % 9);
    int total = 0;
    for (const char* letter = text; *letter != 0; ++letter)
      total = total * 3 + counts[*letter % 50] + *letter + (letter - text);
    return total;
  });
}

CUDA_TEST(Language, pointers_travel_inside_arguments) {
  const DeviceVector<int> first(std::vector{1, 2, 3}), second(std::vector{10, 20, 30, 40});
  const Span<int> a(first.data(), 3), b(second.data() + 1, 3);
  CHECK_EQ(on_device(2,
                     [=] __device__(int i) {
                       int total = 0;
                       for (const int value : i == 0 ? Span<int>(a.begin(), 3) : Span<int>(b.begin(), 3))
                         total += value;
                       return total;
                     }),
           Results{6, 90});
}

CUDA_TEST(Language, pointers_are_followed_through_memory) {
  need_pointers_in_memory();
  const DeviceVector<int> values(std::vector{5, 6});
  const DeviceVector<int*> table(std::vector<int*>{values.data() + 1, nullptr, values.data()});
  CHECK_EQ(
      on_device(3, [rows = table.data()] __device__(int i) { return rows[i] ? atomicAdd(rows[i], 1) : -1; }),
      Results{6, -1, 5});
  CHECK_EQ(values.to_host(), std::vector{6, 7});
}

CUDA_TEST(Language, one_pointer_may_be_in_any_space) {
  need_pointers_in_memory();
  const DeviceVector<int> values(std::vector{5});
  CHECK_EQ(on_device(3,
                     [global = values.data()] __device__(int i) {
                       __shared__ int shared[32];
                       int local = 9;
                       shared[i] = 7;
                       int* const choices[] = {global, shared + i, &local};
                       return *choices[i] += 10;
                     }),
           Results{15, 17, 19});
}

__constant__ Mixed weights[2] = {{1, 0.5, -2, 3}, {4, 8.0, 6, 7}};
__device__ int launches = 40;

CUDA_TEST(Language, variables_start_with_their_initial_values) {
  const auto weigh = [] __device__(int i) {
    return weights[i].real * weights[i].small + (i == 0 ? ++launches : 0);
  };
  CHECK_EQ(on_device(2, weigh), Results{40, 48});
  CHECK_EQ(on_device(2, weigh), Results{41, 48});
}

template <class Given>
__global__ void sum_in_one_warp(int* total, Given given) {
  extern __shared__ int partial[];
  partial[threadIdx.x] = threadIdx.x;
  __syncthreads();
  if (threadIdx.x >= given(32)) return;
  volatile int* const watched = partial;
  for (int step = given(32); step > 0; step /= 2) {
    const int sum = watched[threadIdx.x] + watched[threadIdx.x + step];
    __syncwarp();
    watched[threadIdx.x] = sum;
    __syncwarp();
  }
  if (threadIdx.x == 0) *total = watched[0];
}

CUDA_TEST(Language, a_reduction_ends_in_a_volatile_tail) {
  with_constant_and_loaded([](auto given) {
    const DeviceVector<int> total(1);
    sum_in_one_warp<<<1, 64, 64 * sizeof(int)>>>(total.data(), given);
    CHECK_EQ(total.to_host()[0], 2016);
  });
}
