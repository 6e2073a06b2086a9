// Each language has one function, in a file of its own, and a row in bind.cpp.
#pragma once

#include "bind/interface.hpp"
#include "bind/place.hpp"

namespace isokern::cli {

struct Binding {
  Interface offered;
  std::string origin;  // the input's file name
  Place place;
};

std::string write_cpp(const Binding& binding);
std::string write_csharp(const Binding& binding);
std::string write_r(const Binding& binding);

// Leaves out, and names, the enumerators that a double would round.
void skip_what_r_cannot_hold(Interface& offered);

}  // namespace isokern::cli
