// A resident array is an ALTREP vector, so all of R can read it. Its node, which R/nodes.R describes, has the
// elements, or says how to compute them.
#pragma once

#include "library.hpp"

namespace isokern::r {

inline bool is_resident(SEXP value) {
  return OBJECT(value) != 0 && Rf_inherits(value, "device_array") != FALSE;
}

// Computes the elements, if that has not been done, and gives the pointer to their Stored.
cpp11::sexp stored_of(SEXP resident);

}  // namespace isokern::r
