// Each language has one function, in a file of its own, and a row in bind.cpp.
#pragma once

#include "bind/interface.hpp"

namespace isokern::cli {

struct Binding {
  Interface offered;
  std::string origin;  // the input's file name
  std::string scope;   // the namespace or class, as the user gave it
};

std::string write_cpp(const Binding& binding);

}  // namespace isokern::cli
