#include "resident.hpp"

#include <R_ext/Altrep.h>

using namespace isokern::r;

// R calls the methods, and may jump out of them, so they hold nothing that has a destructor.
namespace {

R_altrep_class_t logicals, integers, doubles;

// The first datum is a list of these. The second is the host's copy, once something has asked for one.
enum Part : std::uint8_t { node, length, is_exposed, part_count };

SEXP part(SEXP vector, Part which) { return VECTOR_ELT(R_altrep_data1(vector), which); }

bool is_ours(SEXP vector) {
  return ALTREP(vector) != 0 &&
         (R_altrep_inherits(vector, logicals) != FALSE || R_altrep_inherits(vector, integers) != FALSE ||
          R_altrep_inherits(vector, doubles) != FALSE);
}

SEXP make(SEXP its_node, SEXP its_length, SEXPTYPE type) {
  SEXP parts = PROTECT(Rf_allocVector(VECSXP, part_count));
  SET_VECTOR_ELT(parts, node, its_node);
  SET_VECTOR_ELT(parts, length, its_length);
  SEXP made = R_new_altrep(type == LGLSXP   ? logicals
                           : type == INTSXP ? integers
                                            : doubles,
                           parts, R_NilValue);
  UNPROTECT(1);
  return made;
}

SEXP host_copy(SEXP vector) {
  if (R_altrep_data2(vector) != R_NilValue) return R_altrep_data2(vector);
  SEXP package = PROTECT(R_FindNamespace(PROTECT(Rf_mkString("isokern"))));
  R_set_altrep_data2(vector,
                     Rf_eval(PROTECT(Rf_lang2(Rf_install("node_values"), part(vector, node))), package));
  UNPROTECT(3);
  return R_altrep_data2(vector);
}

// Most C code asks for a pointer that it could write through, and only reads. node_of_resident finds out
// which.
void* pointer_to(SEXP vector, Rboolean may_write) {
  SEXP copy = host_copy(vector);
  if (may_write != FALSE) SET_VECTOR_ELT(R_altrep_data1(vector), is_exposed, copy);
  return TYPEOF(copy) == REALSXP ? static_cast<void*>(REAL(copy)) : INTEGER(copy);
}

void set_methods(R_altrep_class_t type) {
  R_set_altrep_Length_method(
      type, [](SEXP vector) { return static_cast<R_xlen_t>(REAL(part(vector, length))[0]); });
  R_set_altrep_Duplicate_method(type, [](SEXP vector, Rboolean) -> SEXP {
    return part(vector, is_exposed) != R_NilValue
               ? nullptr
               : make(part(vector, node), part(vector, length), TYPEOF(vector));
  });
  R_set_altvec_Dataptr_method(type, pointer_to);
  R_set_altvec_Dataptr_or_null_method(type, [](SEXP vector) -> const void* {
    return R_altrep_data2(vector) == R_NilValue ? nullptr : DATAPTR_RO(R_altrep_data2(vector));
  });
}

}  // namespace

// `attributes<-` would hide a long vector behind a wrapper of R's own.
[[cpp11::register]] SEXP new_resident(SEXP its_node, double its_length, std::string mode,
                                      cpp11::list attributes) {
  const cpp11::sexp boxed = cpp11::as_sexp(its_length);
  cpp11::sexp made = cpp11::safe[make](its_node, boxed, Rf_str2type(mode.c_str()));
  for (R_xlen_t i = 0; i < attributes.size(); ++i)
    made.attr(std::string(attributes.names()[i])) = attributes[i];
  return made;
}

// Null if the elements are on the host alone, as they are after readRDS() or a write from C.
[[cpp11::register]] SEXP node_of_resident(SEXP vector) {
  if (!is_ours(vector)) return R_NilValue;
  if (part(vector, is_exposed) != R_NilValue) {
    if (!cpp11::as_cpp<bool>(in_r("still_holds")(part(vector, node), part(vector, is_exposed))))
      return R_NilValue;
    SET_VECTOR_ELT(R_altrep_data1(vector), is_exposed, R_NilValue);
  }
  return part(vector, node);
}

cpp11::sexp isokern::r::stored_of(SEXP resident) {
  static SEXP stored = Rf_install("stored");
  SEXP its_node = node_of_resident(resident);
  SEXP ready = its_node == R_NilValue ? R_NilValue : Rf_findVarInFrame(its_node, stored);
  return TYPEOF(ready) == EXTPTRSXP ? cpp11::sexp(ready) : in_r("stored_of")(resident);
}

[[cpp11::init]] void register_residents(DllInfo* dll) {
  set_methods(logicals = R_make_altlogical_class("resident_logicals", "isokern", dll));
  set_methods(integers = R_make_altinteger_class("resident_integers", "isokern", dll));
  set_methods(doubles = R_make_altreal_class("resident_doubles", "isokern", dll));
  // Without these R would ask for a pointer that it could write through.
  R_set_altlogical_Elt_method(logicals,
                              [](SEXP vector, R_xlen_t i) { return LOGICAL(host_copy(vector))[i]; });
  R_set_altinteger_Elt_method(integers,
                              [](SEXP vector, R_xlen_t i) { return INTEGER(host_copy(vector))[i]; });
  R_set_altreal_Elt_method(doubles, [](SEXP vector, R_xlen_t i) { return REAL(host_copy(vector))[i]; });
}
