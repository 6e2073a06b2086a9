// isokern_bench_streaming [MEBIBYTES]: arrays through a quarter of their size on a CUDA GPU, against the
// driver's copies of the same bytes from and to pinned memory. Then one launch on the GPU and the CPU.
#include <isokern/c/memory.h>

#include <cstdio>
#include <isokern/scaling.hpp>

#include "median.hpp"
#include "mpi/asian_call.hpp"

namespace ik = isokern;

namespace {

constexpr int runs = 7, group = 1024;

struct PinnedSeconds {
  double up, down;
};

PinnedSeconds time_pinned_copies(const ik::Device& gpu, std::uint64_t bytes) {
  using Memory = std::unique_ptr<void, ik_status (*)(void*)>;
  const auto allocate = [&](ik_memory_kind kind) {
    void* address = nullptr;
    ik::detail::check(ik_memory_allocate(gpu.handle(), kind, bytes, &address));
    return Memory(address, ik_memory_release);
  };
  const Memory host = allocate(IK_MEMORY_PINNED), device = allocate(IK_MEMORY_DEVICE);
  const ik::Queue queue = ik::Queue::default_of(gpu);
  const auto time = [&](const Memory& to, const Memory& from) {
    return median_seconds(runs, [&] {
      ik::detail::check(ik_memory_copy(queue.handle(), to.get(), from.get(), bytes));
      queue.synchronize();
    });
  };
  return {time(device, host), time(host, device)};
}

void require(bool is_right) {
  if (!is_right) throw std::runtime_error("a result is wrong");
}

void report(const char* name, std::uint64_t bytes, double seconds, double pinned_seconds) {
  std::printf("%-28s %7.2f ms %6.1f GB/s %5.2f of the pinned rate\n", name, 1e3 * seconds,
              static_cast<double>(bytes) / seconds / 1e9, pinned_seconds / seconds);
}

void stream(const ik::Device& gpu, std::int64_t length) {
  const std::uint64_t bytes = length * sizeof(int);
  const PinnedSeconds pinned = time_pinned_copies(gpu, bytes);
  report("Pinned, to the GPU", bytes, pinned.up, pinned.up);
  report("Pinned, from the GPU", bytes, pinned.down, pinned.down);
  const ik::Split quarter{{gpu}, bytes / 4};
  const auto pattern = ik::cast<int>(ik::iota(length) % 1000);
  ik::Array<int> x = pattern, totals(length / group);

  const ik::SplitKernel add_up = [](ik::View<const int> values, ik::View<int> sums) {
    ik::Value<int> sum = 0;
    for (auto k : ik::range(group / 32)) sum += values[ik::index() / 32 * group + k * 32 + ik::index() % 32];
    ik::atomic_add(sums.ref(ik::index() / 32), sum);
  };
  const auto read_all = [&] { add_up.launch_on(quarter, ik::groups(length / group, 32), x, totals); };
  read_all();
  require(ik::sum(totals) == ik::sum(pattern));
  report("Streamed, read", bytes, median_seconds(runs, read_all), pinned.up);

  const ik::SplitKernel increase = [](ik::View<int> values) { values[ik::index()] += 1; };
  const auto update_all = [&] { increase.launch_on(quarter, length, x); };
  update_all();
  require(ik::all(x == pattern + 1));
  report("Streamed, read and written", 2 * bytes, median_seconds(runs, update_all), pinned.up + pinned.down);
}

void split(const ik::Device& gpu, std::int64_t paths) {
  const ik::SplitKernel price = [](ik::View<double> payoffs) {
    ik::Value<double> total = 0;
    for (auto k : ik::range(64)) total += asian_call(ik::index() * 64 + k);
    payoffs[ik::index()] = total;
  };
  const ik::Device cpu("cpu");
  ik::Array<double> alone(paths / 64), shared(paths / 64);
  std::vector<std::uint64_t> shares;
  const double one = median_seconds(runs, [&] { price.launch_on({{gpu}}, alone.size(), alone); }),
               both = median_seconds(runs,
                                     [&] { shares = price.launch_on({{gpu, cpu}}, shared.size(), shared); });
  require(ik::all(alone == shared));
  std::printf("Monte Carlo: %.1f ms on the GPU, and %.1f ms with the CPU, which takes %.1f%%\n", 1e3 * one,
              1e3 * both, 100 * static_cast<double>(shares[1]) / static_cast<double>(shared.size()));
}

}  // namespace

int main(int argc, char** argv) try {
  const std::int64_t length = (argc > 1 ? std::stoll(argv[1]) : 4096) << 18;
  const ik::Device gpu("cuda");
  ik::set_default_device("cpu");  // for the inputs and the checks
  std::printf("%s\n", gpu.description().c_str());
  stream(gpu, length);
  split(gpu, length);
} catch (const std::exception& error) {
  std::fprintf(stderr, "isokern_bench_streaming: %s\n", error.what());
  return 1;
}
