// What a kernel's code depends on in each value that it reads from R.
#pragma once

#include "library.hpp"

namespace isokern::r {

// R/inputs.R names these in the same order.
enum class Element : std::uint8_t { none, missing, logical, integer, real, single };
enum class Form : std::uint8_t { scalar, full, recycled, vector, matrix, box };

struct Kind {
  // `length` is that of the result, or negative for a value that the kernel sees whole.
  static Kind of(SEXP value, R_xlen_t length);

  int code() const { return static_cast<int>(element) + 8 * static_cast<int>(form) + (is_resident ? 64 : 0); }
  bool is_numbers() const { return element > Element::missing; }

  Element element = Element::none;
  Form form = Form::scalar;
  bool is_resident = false;
};

}  // namespace isokern::r
