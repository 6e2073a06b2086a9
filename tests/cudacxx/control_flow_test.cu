#include "on_both_sides.cuh"

CUDA_TEST(ControlFlow, switch_falls_through_and_goto_leaves_nested_loops) {
  check_on_both_sides(70, [] __host__ __device__(int i) {
    unsigned total = 0;
    for (int round = 0; round < i; ++round) {
      for (int k = 0; k < round % 5; ++k) {
        switch ((i + k) % 7) {
          case 0: total += 1; [[fallthrough]];
          case 1:
          case 4: total *= 3; break;
          case 2: continue;
          case 5:
            if (total > 5000) goto done;
            [[fallthrough]];
          default: total += round;
        }
        if (total % 97 == 96) return 7U;
      }
    }
    total += 1000;
  done:
    return total;
  });
}

CUDA_TEST(ControlFlow, a_loop_may_be_entered_in_the_middle) {
  check_on_both_sides(40, [] __host__ __device__(int count) {
    unsigned total = 0;
    int rounds = (count + 3) / 4;
    switch (count % 4) {
      case 0: do { total = total * 3 + 1;
          case 3: total = total * 5 + 2;
          case 2: total = total * 7 + 3;
          case 1: total = total * 9 + 4;
        } while (--rounds > 0);
    }
    return total;
  });
}

template <class Given>
__global__ void count_barriers(int* counts, Given given) {
  const int outer = given(2), inner = given(3);
  __shared__ int total;
  if (threadIdx.x == 0) total = 0;
  int seen = 0;
  for (int i = 0; i < outer; ++i) {
    for (int k = 0; k < inner; ++k) {
      if (outer > 1) __syncthreads();
      if (threadIdx.x == k) ++total;
      __syncthreads();
      seen = total;
    }
  }
  counts[threadIdx.x] = seen;
}

CUDA_TEST(ControlFlow, barriers_work_in_nested_loops) {
  with_constant_and_loaded([](auto given) {
    const DeviceVector<int> counts(40);
    count_barriers<<<1, 40>>>(counts.data(), given);
    CHECK_EQ(counts.to_host(), std::vector<int>(40, 6));
  });
}

template <class Given>
__global__ void meet_after_loop(int* sums, Given given) {
  __shared__ int steps[64];
  int step = 0;
  for (unsigned n = threadIdx.x + 1; n != 1; n = n % 2 == 0 ? n / 2 : 3 * n + 1) ++step;
  steps[threadIdx.x] = step;
  __syncthreads();
  if (threadIdx.x >= given(50)) return;
  __syncthreads();
  int sum = 0;
  for (const int other : steps) sum += other;
  sums[threadIdx.x] = sum;
}

CUDA_TEST(ControlFlow, a_barrier_waits_for_items_that_loop_longer_and_not_for_those_that_returned) {
  with_constant_and_loaded([](auto given) {
    const DeviceVector<int> sums(50);
    meet_after_loop<<<1, 64>>>(sums.data(), given);
    int expected = 0;
    for (unsigned start = 1; start <= 64; ++start) {
      for (unsigned n = start; n != 1; n = n % 2 == 0 ? n / 2 : 3 * n + 1) ++expected;
    }
    CHECK_EQ(sums.to_host(), std::vector<int>(50, expected));
  });
}

template <bool released_inside, class Given>
__global__ void add_under_lock(int* lock, volatile int* total, Given given) {
  const auto add = [&] {
    *total = *total + 1;
    __threadfence();
    atomicExch(lock, 0);
  };
  for (;;) {
    if (atomicCAS(lock, given(0), given(1)) != given(0)) continue;
    if (released_inside) add();
    break;
  }
  if (!released_inside) add();
  __syncthreads();
}

CUDA_TEST(ControlFlow, spin_locks_end) {
  with_constant_and_loaded([](auto given) {
    const DeviceVector<int> lock(1), total(1);
    add_under_lock<true><<<2, 50>>>(lock.data(), total.data(), given);
    CHECK_EQ(total.to_host()[0], 100);
    add_under_lock<false><<<2, 50>>>(lock.data(), total.data(), given);
    CHECK_EQ(total.to_host()[0], 200);
  });
}

// A swap of 16 bits is itself a loop, inside the one that waits.
__global__ void add_under_short_lock(unsigned short* lock, volatile int* total) {
  while (atomicCAS(lock, 0, 1) != 0) continue;
  __threadfence();
  *total = *total + 1;
  __threadfence();
  atomicCAS(lock, 1, 0);
}

CUDA_TEST(ControlFlow, a_lock_made_of_a_loop_of_swaps_ends) {
  const DeviceVector<unsigned short> lock(2);
  const DeviceVector<int> total(1);
  add_under_short_lock<<<2, 50>>>(lock.data(), total.data());
  CHECK_EQ(total.to_host()[0], 100);
}

__global__ void stride_over_grid(int* visits, int count) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += blockDim.x * gridDim.x) visits[i] += i;
}

__global__ void number_items(unsigned* numbers) {
  const unsigned x = blockIdx.x * blockDim.x + threadIdx.x, y = threadIdx.y + blockDim.y * blockIdx.y;
  const size_t z = size_t{blockIdx.z} * blockDim.z + threadIdx.z;
  const size_t place = (z * (gridDim.y * blockDim.y) + y) * (gridDim.x * blockDim.x) + x;
  numbers[place] += place;
}

CUDA_TEST(ControlFlow, each_item_of_a_grid_runs_once) {
  std::vector<int> expected(720);
  for (int i = 0; i < 720; ++i) expected[i] = i;
  const DeviceVector<int> visits(720), numbers(720);
  stride_over_grid<<<3, 33>>>(visits.data(), 720);
  CHECK_EQ(visits.to_host(), expected);
  number_items<<<dim3(2, 3, 2), dim3(5, 4, 3)>>>(reinterpret_cast<unsigned*>(numbers.data()));
  CHECK_EQ(numbers.to_host(), expected);
}

__device__ unsigned groups_done;

template <class Given>
__global__ void finish_in_last_group(volatile int* sums, Given given) {
  __shared__ bool is_last;
  if (threadIdx.x == 0) {
    sums[1 + blockIdx.x] = blockIdx.x + 1;
    __threadfence();
    is_last = atomicInc(&groups_done, given(10)) == given(9);
  }
  __syncthreads();
  if (!is_last) return;
  int sum = threadIdx.x < gridDim.x ? sums[1 + threadIdx.x] : 0;
  for (int step = 16; step > 0; step /= 2) sum += __shfl_down_sync(~0U, sum, step);
  if (threadIdx.x != 0) return;
  sums[0] += sum;
  groups_done = 0;
}

CUDA_TEST(ControlFlow, a_counter_that_the_last_group_resets_is_not_taken_for_a_lock) {
  with_constant_and_loaded([](auto given) {
    const DeviceVector<int> sums(11);
    for (int round = 0; round < 2; ++round) finish_in_last_group<<<10, 32>>>(sums.data(), given);
    CHECK_EQ(sums.to_host()[0], 110);
  });
}

// Items leave in different rounds, and each depends on its own earlier rounds.
__global__ void fold_rounds(unsigned* folded, size_t count) {
  const unsigned item = blockIdx.x * blockDim.x + threadIdx.x;
  if (item % 7 == 6) return;
  for (size_t i = item; i < count; i += gridDim.x * blockDim.x) {
    if (i % 11 == 0) break;
    folded[item] = folded[item] * 3 + i;
  }
}

CUDA_TEST(ControlFlow, an_item_takes_its_rounds_of_a_grid_stride_loop_in_order) {
  // The CPU reorders the rounds of different items, in runs that depend on the grid's size.
  for (const unsigned groups : {1, 50, device_backend() == std::string("cpu") ? 3001 : 3}) {
    const unsigned items = groups * 100, count = items * 9 / 2;
    std::vector<unsigned> expected(items);
    for (unsigned item = 0; item < items; ++item) {
      for (unsigned i = item; item % 7 != 6 && i < count && i % 11 != 0; i += items)
        expected[item] = expected[item] * 3 + i;
    }
    const DeviceVector<unsigned> folded(items);
    fold_rounds<<<groups, 100>>>(folded.data(), count);
    CHECK(folded.to_host() == expected);
  }
}

namespace {

// Its loops are those that a GPU's passes reshape: counted by constants, or with constants in their indices.
__host__ __device__ unsigned walk(const int* table, int width, int i) {
  unsigned mixed = 0;
  for (int step = 48; step > 0; step /= 3) mixed = mixed * 31 + table[i + step];
  for (unsigned bit = 1; bit < 1U << 20; bit <<= 1) {
    if (i & bit) continue;
    if (bit > 40U * i) break;
    mixed += bit;
  }
  for (int row = 0, back = width - 1; row < width; ++row, back -= 1) {
    mixed = mixed * 7 + table[row * width + i % width] - table[back * width + row];
    if (row * 9 > i) continue;
    mixed += table[3 * row + i];
  }
  for (int outer = i % 3; outer < width; outer += 2) {
    for (unsigned inner = 1; inner < width; ++inner) mixed = mixed * 3 + table[outer * width + inner - 1];
  }
  return mixed;
}

__global__ void walk_each(const int* table, int width, unsigned* out) {
  out[threadIdx.x] = walk(table, width, threadIdx.x);
}

}  // namespace

CUDA_TEST(ControlFlow, counted_loops) {
  constexpr int width = 13, threads = 64;
  std::vector<int> table(width * width);
  for (int i = 0; i < width * width; ++i) table[i] = i * i;
  std::vector<unsigned> expected;
  for (int i = 0; i < threads; ++i) expected.push_back(walk(table.data(), width, i));
  const DeviceVector<unsigned> out(threads);
  walk_each<<<1, threads>>>(DeviceVector<int>(table).data(), width, out.data());
  CHECK_EQ(out.to_host(), expected);
}
