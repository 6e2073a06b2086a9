#include <CLI/CLI.hpp>
#include <iostream>

#include "commands.hpp"
#include "isokern/c/base.h"

namespace {

int run(int argc, char** argv) {
  using namespace isokern::cli;
  // Their arguments are nvcc's, which CLI11 would misread.
  const std::string_view command = argc > 1 ? argv[1] : "";
  if (command == "cc" || command == "compile") {
    std::vector<std::string> arguments(argv + 2, argv + argc);
    if (command == "compile") arguments.insert(arguments.begin(), "--ikm");
    run_cuda_compiler(arguments);
  }

  CLI::App app("Isokern runs one kernel on GPUs and CPUs, with the same bits on each.", "isokern");
  app.set_version_flag("--version", ik_version());
  app.require_subcommand(0, 1);

  bool as_json = false;
  CLI::App* devices = app.add_subcommand("devices", "List the devices, and why any was rejected");
  devices->add_flag("--json", as_json, "Write JSON");
  devices->callback([&] { list_devices(as_json); });

  ShowOptions shown;
  CLI::App* show_command =
      app.add_subcommand("show", "Print a module, or the code that a back end makes of it");
  show_command->add_option("module", shown.path, "An .ikm file")->required();
  CLI::Option* backend =
      show_command->add_option("-b,--backend", shown.backend, "cuda, cpu or interp; it need not be present");
  show_command->add_option("-k,--kernel", shown.kernel, "Only this kernel")->needs(backend);
  show_command->callback([&] { show(shown); });

  app.add_subcommand("cc", "Compile and link CUDA C++, with nvcc's flags");
  app.add_subcommand("compile", "Turn the kernels of a .cu file into a portable .ikm module");

  CLI11_PARSE(app, argc, argv);
  if (!app.get_subcommands().empty()) return 0;
  std::cerr << app.help();
  return 2;
}

}  // namespace

int main(int argc, char** argv) {
  try {
    const int status = run(argc, argv);
    if (!std::cout.flush()) throw std::runtime_error("cannot write the output");
    return status;
  } catch (const std::exception& error) {
    std::cerr << "isokern: " << error.what() << '\n';
    return 1;
  }
}
