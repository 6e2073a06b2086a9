// Each command prints to standard output, and throws on failure.
#pragma once

#include <string>

namespace isokern::cli {

void list_devices(bool as_json);

struct ShowOptions {
  std::string path;
  std::string backend;  // empty for the module itself
  std::string kernel;   // empty for all
};
void show(const ShowOptions& options);

}  // namespace isokern::cli
