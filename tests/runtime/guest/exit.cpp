#include <cstdlib>
#include <optional>
#include <thread>

#include "runtime/guest/scenario.hpp"

namespace {

// Made before any driver starts, and so destroyed after it has stopped.
std::vector<int> global_memory(shared_length, 1);
Ints global_array(shared_length), global_wrapper = Ints::wrap(global_memory);
std::optional<Kernels> global_kernels;

void leave_globals() {
  const Kernels& kernels = global_kernels.emplace();
  kernels.fill.launch(shared_length, 2, global_array);
  // These are made after the driver has started.
  static std::vector<int> memory(10);
  static Ints array(10), wrapper = Ints::wrap(memory);
  for (Ints* pending : {&global_wrapper, &array, &wrapper})
    kernels.add.launch(pending->size(), global_array, *pending);
}

void exit_on_a_thread() {
  leave_globals();
  std::thread([] { std::exit(0); }).join();
}

const Scenario exit_scenarios[]{{"leave_globals", leave_globals}, {"exit_on_a_thread", exit_on_a_thread}};

}  // namespace
