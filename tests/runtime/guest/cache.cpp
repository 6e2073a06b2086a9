#ifndef _WIN32
#include <sys/resource.h>
#endif

#include <csignal>

#include "runtime/guest/scenario.hpp"

#if !defined(ISOKERN_STATIC) && !defined(_WIN32)
// The dynamic linker gives the library this one in place of its own.
const char* ik_version() {
  static const std::string version = setting("GUEST_VERSION", "0.0.0");
  return version.c_str();
}
#endif

namespace {

// Of what happens from its making on.
class Report {
 public:
  void print(int result) const {
    std::cout << result << ", " << compilations_() << " compiled, " << hits_() << " cached\n";
  }

 private:
  Rise compilations_{IK_COUNT_COMPILATIONS}, hits_{IK_COUNT_CACHE_HITS};
};

void compute() {
  const Report report;
  Ints y{100};
  add_constant(std::stoi(setting("GUEST_AMOUNT", "1"))).launch(1, y);
  report.print(y.read()[0]);
}

#ifndef _WIN32
// A write past the limit raises SIGXFSZ, and fails. The driver is started first and told to write no files,
// so that only Isokern's write meets it.
void limit_file_size() {
  setenv("CUDA_CACHE_DISABLE", "1", 1);
  unsetenv("FAKE_CUDA_PTX_DIR");
  ik::configure("ISOKERN_CACHE_DIR", "/dev/null");
  add_constant(-1).launch(1, Ints(1));
  ik::configure("ISOKERN_CACHE_DIR", "");
  const rlimit no_core{0, 0}, short_files{100, 100};
  setrlimit(RLIMIT_CORE, &no_core);
  setrlimit(RLIMIT_FSIZE, &short_files);
}
#endif

void multiply_add(ik::FloatMode mode) {
  const ik::Kernel square([](ik::View<double> a) { a[0] = a[0] * a[0] - (1 + 0x1p-26); }, {.mode = mode});
  ik::Array<double> a{1 + 0x1p-27};
  square.launch(1, a);
  std::cout << std::hexfloat << a.read()[0] << '\n';
}

void vary_arguments() {
  const Report report;
  const ik::Kernel shift = [](ik::Value<int> a, ik::View<int> y) { y[ik::index()] += a; };
  Ints y(5000);
  for (int i = 1; i <= 1000; ++i) shift.launch(5 * i, i, y.slice(0, 5 * i));
  report.print(y.read()[0]);
}

const Scenario cache_scenarios[]{
    {"compute", compute},
#ifndef _WIN32
    {"die_while_writing",
     [] {
       limit_file_size();
       compute();
     }},
    {"fail_to_write",
     [] {
       limit_file_size();
       std::signal(SIGXFSZ, SIG_IGN);
       compute();
     }},
#endif

    {"multiply_add_exact", [] { multiply_add(ik::FloatMode::exact); }},
    {"multiply_add_fused", [] { multiply_add(ik::FloatMode::fused); }},
    {"vary_arguments", vary_arguments},
};

}  // namespace
