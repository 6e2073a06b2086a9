#include <pthread.h>
#include <unistd.h>

#include <clocale>
#include <csignal>
#include <cstdio>
#include <locale>
#include <sstream>

#include "runtime/guest/scenario.hpp"
#include "support/float_mode.hpp"

namespace {

struct GermanNumbers : std::numpunct<char> {
  char do_decimal_point() const override { return ','; }
  char do_thousands_sep() const override { return '.'; }
  std::string do_grouping() const override { return "\3"; }
};

std::string host_state() {
  std::ostringstream state;
  state << "float mode " << FloatMode::current().control << "\nlocale " << std::setlocale(LC_ALL, nullptr)
        << ' ' << 1234.5 << '\n';
  sigset_t blocked;
  pthread_sigmask(SIG_BLOCK, nullptr, &blocked);
  for (int signal = 1; signal < 32; ++signal) {
    struct sigaction action{};
    sigaction(signal, nullptr, &action);
    state << "signal " << signal << ' ' << reinterpret_cast<void*>(action.sa_handler) << ' '
          << sigismember(&blocked, signal) << '\n';
  }
  return state.str();
}

void compare_host_state() {
  std::setlocale(LC_ALL, "C.UTF-8");
  std::locale::global(std::locale(std::locale::classic(), new GermanNumbers()));
  flush_subnormals();
  for (const int signal : {SIGINT, SIGPIPE, SIGUSR1, SIGABRT}) std::signal(signal, [](int) { _exit(2); });
  const std::string before = host_state();

  Ints y(shared_length);
  for (const ik::Device& device : ik::devices()) add_constant(1'234'567).launch_on(device, y.size(), y);
  if (y.read()[0] != 1'234'567 * std::ssize(ik::devices())) std::cout << "the result is wrong\n";
  std::cout << (host_state() == before ? "unchanged\n" : before + "became\n" + host_state());
}

// The signal would end the process if any thread had it unblocked.
void block_a_signal() {
  Kernels().fill.launch(shared_length, 1, Ints(shared_length));
  sigset_t wanted;
  sigemptyset(&wanted);
  sigaddset(&wanted, SIGUSR1);
  pthread_sigmask(SIG_BLOCK, &wanted, nullptr);
  kill(getpid(), SIGUSR1);
  int received = 0;
  if (sigwait(&wanted, &received) == 0) std::cout << "the host received it\n";
}

void show_in_the_users_locale() {
  std::locale::global(std::locale(""));
  std::printf("%.1f\n", 0.5);
  const ik::Kernel kernel = [](ik::View<double> x) { x[0] = x[0] * 0.25 + 1234567; };
  std::cout << kernel.module().text();
  for (const char* backend : {"cuda", "opencl", "cpu", "interp"}) std::cout << kernel.show(backend);
}

const Scenario host_state_scenarios[]{{"show_in_the_users_locale", show_in_the_users_locale},
                                      {"compare_host_state", compare_host_state},
                                      {"block_a_signal", block_a_signal}};

}  // namespace
