// The other end of inst/include/isokern/r/forward.h and r.hpp. Installed packages call these by name, so
// their signatures never change.
#include "linking.hpp"

#include <functional>
#include <map>
#include <numeric>

#include "stored.hpp"

using namespace isokern::r;

namespace {

std::map<std::string_view, DL_FUNC>& offered_functions() {
  static std::map<std::string_view, DL_FUNC> by_name;
  return by_name;
}

void* find_function(const char* name) {
  const auto found = offered_functions().find(name);
  return found == offered_functions().end() ? nullptr : reinterpret_cast<void*>(found->second);
}

// The caller may use Rcpp, cpp11 or neither, so neither R's jumps nor our exceptions may reach it. `work`
// gives null or a message.
const char* message_of(std::function<SEXP()> work) {
  static constexpr const char* failed = "R was interrupted, or failed, while it converted an array";
  static std::string message;
  const auto run = [](void* given) {
    try {
      const cpp11::sexp problem = (*static_cast<std::function<SEXP()>*>(given))();
      message = problem == R_NilValue ? "" : cpp11::as_cpp<std::string>(problem);
    } catch (const std::exception&) {
      message = failed;
    }
  };
  // That hides the handlers around the caller, so a jump that is dropped here was bound for nowhere else.
  if (R_ToplevelExec(run, &work) == FALSE) return failed;
  return message.empty() ? nullptr : message.c_str();
}

const char* name_of(ik_type type) { return type == IK_F64 ? "f64" : type == IK_F32 ? "f32" : "i32"; }

const char* borrow(SEXP value, ik_type type, std::size_t rank, std::uint64_t* extents, ik_array** array) {
  return message_of([&]() -> SEXP {
    // In a list, since it might be code.
    const cpp11::writable::list boxed({value});
    const cpp11::sexp lent = in_r("lend_to_cpp")(boxed, name_of(type), static_cast<int>(rank));
    if (TYPEOF(lent) == STRSXP) return lent;
    const Stored& stored = Stored::of(VECTOR_ELT(lent, 0));
    for (std::size_t axis = 0; axis < rank; ++axis)
      extents[axis] = static_cast<std::uint64_t>(REAL(VECTOR_ELT(lent, 1))[axis]);
    *array = share(stored.array.get(), stored.length * size_of(type)).release();
    return R_NilValue;
  });
}

const char* adopt(ik_array* array, ik_type type, std::size_t rank, const std::uint64_t* extents,
                  SEXP* value) {
  if (array == nullptr) return "the array has been moved from";
  if (rank > 1 && *std::max_element(extents, extents + rank) > INT_MAX)
    return "an extent of a matrix cannot be 2^31 or more in R";
  cpp11::sexp made;
  const char* message = message_of([&] {
    const auto length = std::accumulate(extents, extents + rank, R_xlen_t{1}, std::multiplies<R_xlen_t>());
    const cpp11::sexp stored = Stored{share(array, length * size_of(type)), type, length}.release();
    made = in_r("take_from_cpp")(stored, name_of(type), std::vector<double>(extents, extents + rank));
    return R_NilValue;
  });
  *value = made;
  return message;
}

const OfferedFunctions bridge{{"isokern_r_borrow", reinterpret_cast<DL_FUNC>(borrow)},
                              {"isokern_r_adopt", reinterpret_cast<DL_FUNC>(adopt)}};

}  // namespace

OfferedFunctions::OfferedFunctions(
    std::initializer_list<std::pair<const std::string_view, DL_FUNC>> by_name) {
  offered_functions().insert(by_name);
}

[[cpp11::init]] void offer_functions(DllInfo* dll) {
  static_cast<void>(dll);
  R_RegisterCCallable("isokern", "find_function", reinterpret_cast<DL_FUNC>(find_function));
}
