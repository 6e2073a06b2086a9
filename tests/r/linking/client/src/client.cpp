#include <isokern/r.hpp>
#include <thread>
// With all its macros.
#include <Rinternals.h>

namespace ik = isokern;

extern "C" SEXP device_name() { return Rf_mkString(ik::default_device().name().c_str()); }

// Adds 10 times the index that varies slowest, or gives the error.
extern "C" SEXP mark_columns(SEXP matrix) {
  try {
    const ik::r::Input<int, 2> given(matrix);
    ik::Array<int, 2> marked = given->clone();
    for (std::size_t j = 0; j < marked.extent(0); ++j) {
      ik::Array<int, 2> column = marked.slice(j, j + 1);
      column += static_cast<int>(10 * j);
    }
    return ik::r::resident(std::move(marked));
  } catch (const ik::Error& failure) {
    return Rf_mkString(failure.what());
  }
}

extern "C" SEXP halve_floats(SEXP values) { return ik::r::resident(*ik::r::Input<float>(values) / 2.0F); }

// Gives whether the device ran out of memory.
extern "C" SEXP fill_device(SEXP on_another_thread) {
  bool ran_out = false;
  const auto fill = [&] {
    try {
      ik::Array<float>(std::size_t{1} << 26).assign(1.0F);
    } catch (const ik::Error& failure) {
      ran_out = failure.status() == IK_ERROR_OUT_OF_MEMORY;
    }
  };
  Rf_asLogical(on_another_thread) != 0 ? std::thread(fill).join() : fill();
  return Rf_ScalarLogical(ran_out ? 1 : 0);
}
