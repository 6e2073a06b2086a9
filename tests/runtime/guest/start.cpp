#ifdef _WIN32
#include <windows.h>
// It needs windows.h first.
#include <tlhelp32.h>
#else
#include <unistd.h>
#endif

#include <atomic>
#include <filesystem>
#include <fstream>

#include "runtime/guest/scenario.hpp"
#include "runtime/heap_counter.hpp"
#include "runtime/race.hpp"

namespace {

#ifdef _WIN32
// No driver is started in these scenarios, so every other thread is a worker.
std::ptrdiff_t worker_count() {
  const HANDLE snapshot = CreateToolhelp32Snapshot(TH32CS_SNAPTHREAD, 0);
  THREADENTRY32 thread{};
  thread.dwSize = sizeof thread;
  std::ptrdiff_t count = -1;
  for (BOOL more = Thread32First(snapshot, &thread); more != 0; more = Thread32Next(snapshot, &thread))
    count += thread.th32OwnerProcessID == GetCurrentProcessId() ? 1 : 0;
  CloseHandle(snapshot);
  return count;
}

std::uint64_t mapped_bytes() {
  std::uint64_t bytes = 0;
  MEMORY_BASIC_INFORMATION region{};
  for (const char* at = nullptr; VirtualQuery(at, &region, sizeof region) != 0; at += region.RegionSize)
    bytes += region.State == MEM_COMMIT ? region.RegionSize : 0;
  return bytes;
}
#else
// By name, because drivers and sanitizers have threads too.
std::ptrdiff_t worker_count() {
  return std::ranges::count_if(std::filesystem::directory_iterator("/proc/self/task"), [](const auto& task) {
    std::string name;
    std::ifstream(task.path() / "comm") >> name;
    return name == "isokern";
  });
}

std::uint64_t mapped_bytes() {
  std::uint64_t pages = 0;
  std::ifstream("/proc/self/statm") >> pages;
  return pages * sysconf(_SC_PAGESIZE);
}
#endif

void describe() {
  const ik::Device device = ik::default_device();
  std::cout << device.name() << " runs on " << device.backend() << '\n' << device.reason() << '\n';
  Ints y = filled(shared_length, 2);
  Kernels().scale.launch(y.size(), 3, y);
  const bool right = y.to_vector() == std::vector<int>(y.size(), 6);
  std::cout << (right ? "right" : "wrong") << " results, with " << worker_count() << " workers\n";
}

void race_to_start() {
  std::atomic<int> total{0};
  race([&](int thread) {
    Ints y = filled(shared_length, thread);
    add_constant(1).launch(y.size(), y);
    total += y.read()[y.size() - 1];
  });
  std::cout << total << '\n';
}

// No buffer fits the next array, so an unbounded pool would keep them all: over ten times the largest.
void growing_arrays() {
  constexpr std::uint64_t largest = 32 << 20, bound = largest + largest / 10 + (32 << 20);
  const std::uint64_t before = mapped_bytes();
  std::uint64_t most = 0;
  for (std::uint64_t size = 1 << 20; size <= largest; size += size / 15) {
    ik::Array<char>(size).write()[size - 1] = 1;
    most = std::max(most, mapped_bytes() - before);
  }
  std::cout << (most >= largest / 2 && most <= bound ? "memory stayed within the bound"
                                                     : std::to_string(most) + " bytes")
            << '\n';
}

// The address space shows what any thread or driver takes, which operator new does not.
void many_launches() {
  const Kernels kernels;
  const Ints x = filled(4, 1);
  Ints y(4);
  const auto launch = [&](int count) {
    for (int i = 0; i < count; ++i) kernels.add.launch(1 + i % 4, x, y);
    ik::default_device().synchronize();
  };
  launch(10'000);
  const std::uint64_t before = mapped_bytes(), allocations = heap_allocations();
  launch(1'000'000);
  const std::uint64_t allocated = heap_allocations() - allocations;
  std::cout << y.read()[0] << ", " << allocated << " allocations, "
            << (mapped_bytes() > before + (1 << 20) ? "grown" : "flat") << '\n';
}

const Scenario start_scenarios[]{{"many_launches", many_launches},
                                 {"describe", describe},
                                 {"race_to_start", race_to_start},
                                 {"growing_arrays", growing_arrays}};

}  // namespace
