// Each command prints to standard output, and throws on failure.
#pragma once

#include <string>
#include <vector>

#include "bind/place.hpp"

namespace isokern::cli {

void list_devices(bool as_json);

// No names stands for every usable device.
void selftest(const std::vector<std::string>& names);

void summarise_trace(const std::string& path);

struct ShowOptions {
  std::string path;
  std::string backend;  // empty for the module itself
  std::string kernel;   // empty for all
  bool remarks = false;
};
void show(const ShowOptions& options);

struct BindOptions {
  std::string input, language;
  std::string output;   // empty for standard output
  Place place;          // what is empty has a default
  std::string library;  // these two are for a C header
  bool is_linux_only = false;
  std::vector<std::string> compiler_flags;
};
std::vector<std::string> bound_languages();
void bind(const BindOptions& options);

}  // namespace isokern::cli
