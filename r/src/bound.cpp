// What R/bound.R needs for a module that `isokern bind` has written out. R has checked the values.
#include <cstring>
#include <vector>

#include "isokern/c/variables.h"
#include "stored.hpp"

using namespace isokern::r;

namespace {

void write_bytes(ik_array* array, SEXP bytes) {
  if (Rf_xlength(bytes) == 0) return;
  const Rbyte* first = cpp11::safe[RAW_RO](bytes);
  with_bytes(array, IK_HOST_OVERWRITE, [&](void* memory) { std::memcpy(memory, first, Rf_xlength(bytes)); });
}

cpp11::sexp read_bytes(ik_array* array, std::uint64_t size) {
  cpp11::sexp bytes = cpp11::safe[Rf_allocVector](RAWSXP, static_cast<R_xlen_t>(size));
  if (size != 0)
    with_bytes(array, IK_HOST_READ, [&](void* memory) { std::memcpy(RAW(bytes), memory, size); });
  return bytes;
}

Stored variable_of(SEXP module, const std::string& name) {
  ik_module_variable found{};
  ik_array* array = nullptr;
  check(ik_module_find_variable(ModulePointer(module).get(), name.c_str(), &found, &array));
  return Stored::adopt(array, IK_U8, static_cast<R_xlen_t>(found.length * found.element_size));
}

}  // namespace

[[cpp11::register]] SEXP parse_module(std::string text, std::string origin) {
  ik_module* module = nullptr;
  check(ik_module_parse(text.data(), text.size(), origin.c_str(), &module));
  return ModulePointer(module);
}

// One that was saved and loaded has none.
[[cpp11::register]] bool has_address(SEXP pointer) {
  return TYPEOF(pointer) == EXTPTRSXP && R_ExternalPtrAddr(pointer) != nullptr;
}

[[cpp11::register]] SEXP store_bytes(SEXP bytes, std::string type) {
  const ik_type element = type_named(type);
  Stored stored = Stored::allocate(element, Rf_xlength(bytes) / static_cast<R_xlen_t>(size_of(element)));
  write_bytes(stored.array.get(), bytes);
  return std::move(stored).release();
}

[[cpp11::register]] SEXP stored_bytes(SEXP stored) {
  const Stored& held = Stored::of(stored);
  return read_bytes(held.array.get(), held.length * size_of(held.type));
}

[[cpp11::register]] SEXP variable_bytes(SEXP module, std::string name) {
  const Stored variable = variable_of(module, name);
  return read_bytes(variable.array.get(), variable.length);
}

[[cpp11::register]] void set_variable_bytes(SEXP module, std::string name, SEXP bytes) {
  const Stored variable = variable_of(module, name);
  if (Rf_xlength(bytes) != variable.length) cpp11::stop("the value is not the size of \"%s\"", name.c_str());
  write_bytes(variable.array.get(), bytes);
}

// Each argument is raw or a Stored. The kernel writes only copies, which the result has in their places.
[[cpp11::register]] SEXP launch_on_copies(SEXP kernel, cpp11::doubles items, cpp11::doubles group,
                                          double shared_bytes, cpp11::list arguments) {
  ik_grid grid{};
  grid.shared_bytes = static_cast<std::uint32_t>(shared_bytes);
  for (const double extent : items) grid.size[grid.rank++] = static_cast<std::uint64_t>(extent);
  for (R_xlen_t axis = 0; axis < group.size(); ++axis)
    grid.group[axis] = static_cast<std::uint32_t>(group[axis]);

  ik_kernel* const launched = KernelPointer(kernel).get();
  const cpp11::sexp results = cpp11::safe[Rf_shallow_duplicate](arguments);
  std::vector<ik_argument> list;
  for (R_xlen_t i = 0; i < arguments.size(); ++i) {
    SEXP given = arguments[i];
    if (TYPEOF(given) == RAWSXP) {
      list.push_back({nullptr, RAW(given), static_cast<std::size_t>(Rf_xlength(given))});
      continue;
    }
    const ik_parameter_info* use = ik_kernel_parameter(launched, i);
    if (use != nullptr && use->writes != 0) {
      const Stored& original = Stored::of(given);
      ik_array* copy = nullptr;
      check(ik_array_clone(original.array.get(), &copy));
      SET_VECTOR_ELT(results, i, Stored::adopt(copy, original.type, original.length).release());
    }
    list.push_back({Stored::of(VECTOR_ELT(results, i)).array.get(), nullptr, 0});
  }
  check(ik_launch(launched, nullptr, &grid, list.data(), list.size(), nullptr));
  return results;
}
