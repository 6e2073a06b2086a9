// Each command prints to standard output, and throws on failure.
#pragma once

#include <string>
#include <vector>

namespace isokern::cli {

void list_devices(bool as_json);

struct ShowOptions {
  std::string path;
  std::string backend;  // empty for the module itself
  std::string kernel;   // empty for all
};
void show(const ShowOptions& options);

struct BindOptions {
  std::string input, language;
  std::string output;  // empty for standard output
  std::string scope;   // empty for the input's name
  std::vector<std::string> compiler_flags;
};
std::vector<std::string> bound_languages();
void bind(const BindOptions& options);

}  // namespace isokern::cli
