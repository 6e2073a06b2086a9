#include "inputs.hpp"

#include "resident.hpp"

using namespace isokern::r;

Kind Kind::of(SEXP value, R_xlen_t length) {
  if (value == R_MissingArg) return {Element::missing};
  Kind kind{.is_resident = r::is_resident(value)};
  // The numbers of a factor or a date mean something else, and those of a table do not.
  if (OBJECT(value) != 0 && !kind.is_resident && Rf_inherits(value, "table") == FALSE &&
      Rf_inherits(value, "AsIs") == FALSE && Rf_inherits(value, "ts") == FALSE)
    return {};
  switch (TYPEOF(value)) {
    case LGLSXP: kind.element = Element::logical; break;
    case INTSXP: kind.element = Element::integer; break;
    case REALSXP:
      kind.element =
          kind.is_resident && Rf_inherits(value, "device_float") != FALSE ? Element::single : Element::real;
      break;
    default: return {};
  }
  const int rank = Rf_length(Rf_getAttrib(value, R_DimSymbol));
  if (Rf_xlength(value) == 1 && !kind.is_resident && (length >= 0 || rank < 2)) {
    kind.form = Form::scalar;
  } else if (length >= 0) {
    kind.form = Rf_xlength(value) == length ? Form::full : Form::recycled;
  } else {
    kind.form = rank == 2 ? Form::matrix : rank == 3 ? Form::box : Form::vector;
  }
  return kind.form == Form::vector && rank > 3 ? Kind{} : kind;
}

[[cpp11::register]] int kind_code(SEXP value) { return Kind::of(value, -1).code(); }
