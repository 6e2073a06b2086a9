#include <iostream>

#include "driver/build.hpp"
#include "driver/error.hpp"
#include "driver/process.hpp"
#include "driver/toolchain.hpp"
#include "isokern/c/base.h"

namespace {

using namespace isokern::cudacxx;

void run(const Options& options) {
  switch (options.goal) {
    case Goal::help: std::cout << usage; break;
    case Goal::version: std::cout << "isokern-cc " << ik_version() << '\n'; break;
    case Goal::cuda_path: std::cout << find_toolchain(options).cuda_path.string() << '\n'; break;
    default: build(options);
  }
  if (!std::cout.flush()) throw std::runtime_error("cannot write the output");
}

}  // namespace

int main(int argc, char** argv) {
  defer_stop_signals();
  try {
    run(parse_options({argv + 1, argv + argc}));
    return 0;
  } catch (const Diagnostic& diagnostic) {
    if (*diagnostic.what() != '\0') std::cerr << diagnostic.what() << '\n';
  } catch (const std::exception& error) {
    std::cerr << "isokern-cc: error: " << error.what() << '\n';
  }
  obey_stop_signal();
  return 1;
}
