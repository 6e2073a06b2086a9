#include <algorithm>
#include <cctype>
#include <fstream>
#include <iostream>
#include <map>
#include <sstream>

#include "bind/files.hpp"
#include "bind/writers.hpp"
#include "commands.hpp"
#include "system.hpp"

namespace isokern::cli {
namespace {

namespace fs = std::filesystem;

const std::map<std::string, std::string (*)(const Binding&)>& writers() {
  static const std::map<std::string, std::string (*)(const Binding&)> by_language{
      {"cpp", write_cpp}, {"csharp", write_csharp}, {"r", write_r}};
  return by_language;
}

// In either case, as Windows does not tell them apart.
bool has_extension(const std::string& name, std::string_view lower_case) {
  return std::ranges::equal(utf8_of(path_of(name).extension()), lower_case, {},
                            [](unsigned char letter) { return std::tolower(letter); });
}

Module compile(const BindOptions& options) {
  const TemporaryFile module(fs::temp_directory_path() / "isokern-bind");
  std::vector<std::string> arguments{"--ikm", "-x", "cu", options.input, "-o", utf8_of(module.path)};
  arguments.insert(arguments.end(), options.compiler_flags.begin(), options.compiler_flags.end());
  if (run_cuda_compiler(arguments) != 0) throw std::runtime_error("cannot compile " + options.input);
  return Module::load(module.path);
}

void check_options(const BindOptions& options, bool is_header) {
  if (is_header && options.language != "csharp")
    throw std::runtime_error(options.input + " is a C header, which only --lang csharp binds");
  if (!is_header && (!options.library.empty() || options.is_linux_only))
    throw std::runtime_error("--library and --linux-only are for a C header, whose name ends in .h");
  if (options.language != "csharp" && (!options.place.class_name.empty() || options.place.is_internal))
    throw std::runtime_error("--class and --internal are for --lang csharp");
  if (!is_header && !has_extension(options.input, ".cu") && !options.compiler_flags.empty())
    throw std::runtime_error("\"" + options.compiler_flags[0] +
                             "\" is for the compiler, but only a .cu or .h file is compiled");
}

std::string bind_kernels(const BindOptions& options, const Place& place) {
  const fs::path input = path_of(options.input);
  Binding binding{
      read_interface(has_extension(options.input, ".cu") ? compile(options) : Module::load(input)),
      utf8_of(input.filename()), place};
  if (options.language == "r") skip_what_r_cannot_hold(binding.offered);
  for (const std::string& skipped : binding.offered.skipped)
    std::cerr << "isokern: skipped " << skipped << '\n';
  if (binding.offered.kernels.empty())
    throw std::runtime_error(options.input + " has no kernel that can be bound");
  return writers().at(options.language)(binding);
}

std::string bind_header(const BindOptions& options, const Place& place) {
  const fs::path input = path_of(options.input);
  if (!std::ifstream(input))
    throw std::system_error(errno, std::generic_category(), "cannot read " + options.input);
  const TemporaryFile wrapper(fs::temp_directory_path() / "isokern-bind");
  // In the order of pinvoke/main.cpp.
  std::vector<std::string> arguments{options.input,
                                     utf8_of(wrapper.path),
                                     place.scope,
                                     place.class_name,
                                     options.library.empty() ? utf8_of(input.stem()) : options.library,
                                     place.access(),
                                     options.is_linux_only ? "linux" : "both"};
  arguments.insert(arguments.end(), options.compiler_flags.begin(), options.compiler_flags.end());
  if (run_header_binder(arguments) != 0) throw std::runtime_error("cannot bind " + options.input);
  std::ostringstream text;
  if (!(text << std::ifstream(wrapper.path, std::ios::binary).rdbuf()))
    throw std::runtime_error("cannot read " + utf8_of(wrapper.path));
  return text.str();
}

}  // namespace

std::vector<std::string> bound_languages() {
  std::vector<std::string> names;
  for (const auto& [name, writer] : writers()) names.push_back(name);
  return names;
}

void bind(const BindOptions& options) {
  const fs::path input = path_of(options.input);
  std::error_code absent;
  if (fs::equivalent(input, path_of(options.output), absent))
    throw std::runtime_error("the output " + options.output + " would replace the input");
  const bool is_header = has_extension(options.input, ".h");
  check_options(options, is_header);
  Place place = options.place;
  if (place.scope.empty()) place.scope = utf8_of(input.stem());
  if (place.class_name.empty()) place.class_name = is_header ? "Native" : "Kernels";
  const std::string text = is_header ? bind_header(options, place) : bind_kernels(options, place);
  if (options.output.empty()) {
    std::cout << text;
  } else {
    replace_file(options.output, text);
  }
}

}  // namespace isokern::cli
