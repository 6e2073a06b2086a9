#include <CLI/CLI.hpp>
#include <iostream>

#include "commands.hpp"
#include "isokern/c/base.h"
#include "system.hpp"

namespace isokern::cli {
namespace {

int run(std::vector<std::string> arguments) {
  // Their arguments are nvcc's, which CLI11 would misread.
  if (!arguments.empty() && (arguments[0] == "cc" || arguments[0] == "compile")) {
    if (arguments[0] == "compile") arguments.insert(arguments.begin() + 1, "--ikm");
    become_cuda_compiler({arguments.begin() + 1, arguments.end()});
  }

  CLI::App app("Isokern runs one kernel on GPUs and CPUs, with the same bits on each.", "isokern");
  app.set_version_flag("--version", ik_version());
  app.require_subcommand(0, 1);

  bool as_json = false;
  CLI::App* devices = app.add_subcommand("devices", "List the devices, and why any was rejected");
  devices->add_flag("--json", as_json, "Write JSON");
  devices->callback([&] { list_devices(as_json); });

  std::vector<std::string> tested;
  CLI::App* selftest_command =
      app.add_subcommand("selftest", "Test whether devices keep the same-bits promise");
  selftest_command->add_option("device", tested, "By default, all that are usable");
  selftest_command->callback([&] { selftest(tested); });

  std::string trace;
  CLI::App* summary = app.add_subcommand("summary", "Total the compilations, launches and copies of a trace");
  summary->add_option("trace", trace, "A file that ISOKERN_TRACE named")->required();
  summary->callback([&] { summarise_trace(trace); });

  ShowOptions shown;
  CLI::App* show_command =
      app.add_subcommand("show", "Print a module, or the code that a back end makes of it");
  show_command->add_option("module", shown.path, "An .ikm file")->required();
  show_command->add_option("-b,--backend", shown.backend,
                           "cuda, opencl, cpu or interp; it need not be present");
  show_command->add_option("-k,--kernel", shown.kernel, "Only this kernel's code or remarks");
  show_command->add_flag("-r,--remarks", shown.remarks, "Say which lines cost speed, and why");
  show_command->callback([&] { show(shown); });

  BindOptions bound;
  // CLI11 would give what follows to the command, and not to the subcommand.
  if (const auto rest = std::ranges::find(arguments, "--");
      rest != arguments.end() && arguments[0] == "bind") {
    bound.compiler_flags.assign(rest + 1, arguments.end());
    arguments.erase(rest, arguments.end());
  }
  CLI::App* bind_command =
      app.add_subcommand("bind", "Write typed wrappers for a module's kernels, or for a C library");
  bind_command->add_option("input", bound.input, "A .cu, .ikm or .h file")->required();
  bind_command->add_option("-l,--lang", bound.language, "The wrappers' language")
      ->required()
      ->check(CLI::IsMember(bound_languages()));
  bind_command->add_option("-o,--output", bound.output, "The file to write; by default, standard output");
  bind_command->add_option("-n,--namespace", bound.place.scope, "By default, the input's name");
  bind_command->add_option("--class", bound.place.class_name,
                           "C#: by default Kernels, or Native for a header");
  bind_command->add_flag("--internal", bound.place.is_internal, "C#: make the types internal");
  bind_command->add_option("--library", bound.library,
                           "A header's library, such as z for libz.so; by default, the header's name");
  bind_command->add_flag("--linux-only", bound.is_linux_only,
                         "For a header that does not compile for Windows");
  bind_command->footer("Flags after -- go to the compiler, as in: -- -I include -D SIZE=16 --fmad=false");
  bind_command->callback([&] { bind(bound); });

  app.add_subcommand("cc", "Compile and link CUDA C++, with nvcc's flags");
  app.add_subcommand("compile", "Turn the kernels of a .cu file into a portable .ikm module");

  // An empty value is what a script's unset variable gives, and would be taken for the default.
  for (CLI::App* command : app.get_subcommands({})) {
    for (CLI::Option* option :
         command->get_options([](CLI::Option* one) { return one->get_expected_min() != 0; }))
      option->check([](const std::string& value) { return value.empty() ? "the value is empty" : ""; });
  }

  std::ranges::reverse(arguments);  // as CLI11 takes them
  try {
    app.parse(arguments);
  } catch (const CLI::ParseError& error) {
    return app.exit(error);
  }
  if (!app.get_subcommands().empty()) return 0;
  std::cerr << app.help();
  return 2;
}

}  // namespace

int run_command(std::vector<std::string> arguments) {
  try {
    const int status = run(std::move(arguments));
    if (!std::cout.flush()) throw std::runtime_error("cannot write the output");
    return status;
  } catch (const std::exception& error) {
    std::cerr << "isokern: " << error.what() << '\n';
    return 1;
  }
}

}  // namespace isokern::cli
