#include <sys/wait.h>
#include <unistd.h>

#include <cstdlib>
#include <thread>

#include "runtime/guest/scenario.hpp"

namespace {

template <class Body>
void in_a_child(Body body) {
  std::cout.flush();
  const pid_t child = fork();
  if (child == 0) {
    alarm(30);
    body();
    std::cout.flush();
    _exit(0);
  }
  int status = 0;
  if (waitpid(child, &status, 0) != child || status != 0)
    throw std::runtime_error("a child ended with status " + std::to_string(status));
}

ik::Device host_device() {
  return ik::default_device().memory_bytes() != 0 ? ik::Device("cpu") : ik::default_device();
}

void fork_and_use_the_cpu() {
  const Kernels kernels;
  Ints y(shared_length);
  kernels.fill.launch(y.size(), 2, y);
  y.read();
  const ik::Device host = host_device();
  kernels.scale.launch_on(host, y.size(), 1, y);
  in_a_child([&] {
    kernels.scale.launch_on(host, y.size(), 2, y);
    add_constant(2).launch_on(host, y.size(), y);
    std::cout << "child " << y.read()[y.size() - 1] << '\n';
  });
  kernels.scale.launch(y.size(), 5, y);
  std::cout << "parent " << y.read()[y.size() - 1] << '\n';
}

// A lock that another thread holds at the fork stays locked in the child.
void fork_beside_busy_threads() {
  const Kernels kernels;
  const ik::Device host = host_device();
  const auto work = [&](std::size_t length) {
    ik::configure("ISOKERN_THREADS", "4");
    Ints y(length);
    kernels.fill.launch_on(host, length, 3, y);
    if (y.read()[length - 1] != 3) std::abort();
    ik::trim_memory();
  };
  work(shared_length);
  std::vector<std::jthread> busy;
  for (const std::size_t length : {std::size_t{1}, shared_length}) {
    busy.emplace_back([&, length](const std::stop_token& stop) {
      while (!stop.stop_requested()) work(length);
    });
  }
  for (int i = 0; i < 100; ++i) in_a_child([&] { work(shared_length); });
  std::cout << "every child finished\n";
}

template <class Body>
void print_error_of(const char* what, Body body) {
  try {
    body();
  } catch (const ik::Error& error) {
    std::cout << what << ": " << error.what() << '\n';
  }
}

void fork_and_use_the_gpu() {
  const Kernels kernels;
  std::vector<int> mine(1);
  Ints y(1), wrapper = Ints::wrap(mine);
  kernels.fill.launch(1, 2, y);
  kernels.fill.launch(1, 2, wrapper);
  in_a_child([&] {
    print_error_of("read", [&] { y.read(); });
    print_error_of("launch", [&] { kernels.fill.launch(1, 2, y); });
    y = Ints();
    wrapper = Ints();
    ik::trim_memory();
    unsetenv("ISOKERN_DEVICE");
    std::cout << "the default is now " << ik::default_device().name() << '\n';
  });
  std::cout << "parent " << y.read()[0] << '\n';
}

const Scenario fork_scenarios[]{{"fork_and_use_the_cpu", fork_and_use_the_cpu},
                                {"fork_beside_busy_threads", fork_beside_busy_threads},
                                {"fork_and_use_the_gpu", fork_and_use_the_gpu}};

}  // namespace
