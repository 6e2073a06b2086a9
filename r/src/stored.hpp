// The elements of a resident array. Once R holds them, nothing changes them: that is R's value semantics.
#pragma once

#include "library.hpp"

namespace isokern::r {

struct Stored {
  // Its contents are unspecified.
  static Stored allocate(ik_type type, R_xlen_t length);
  // The vector is logical, integer or double, and must outlive it.
  static Stored wrap(SEXP vector);
  // Takes over what the library has made.
  static Stored adopt(ik_array* array, ik_type type, R_xlen_t length) {
    return {OwnedArray(array), type, length};
  }
  // What `release` has given R.
  static const Stored& of(SEXP pointer);

  // Gives it to R, whose collector runs when enough has been given. `wrapped` is the vector that it wraps.
  cpp11::sexp release(SEXP wrapped = R_NilValue) &&;
  // Fills a logical, integer or double vector of the same length.
  void copy_to(SEXP vector) const;

  OwnedArray array;
  ik_type type = IK_VOID;
  R_xlen_t length = 0;
};

// Writes a number as that type. An NA stays one in i32, f32 and f64.
void put_number(double value, ik_type type, void* place);

// Touching a large result's pages one by one would cost more than most kernels do.
void prefer_huge_pages(SEXP new_vector);

}  // namespace isokern::r
