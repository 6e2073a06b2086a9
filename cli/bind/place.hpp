#pragma once

#include <string>

namespace isokern::cli {

// Where the generated code goes, as the user gave it.
struct Place {
  std::string scope;       // the namespace
  std::string class_name;  // these two are for C#
  bool is_internal = false;

  const char* access() const { return is_internal ? "internal" : "public"; }
};

}  // namespace isokern::cli
