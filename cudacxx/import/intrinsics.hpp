// LLVM's intrinsic functions, in the IR's operations.
#pragma once

#include <string_view>

#include "import/build.hpp"

namespace isokern::cudacxx {

struct GridQuery {
  const char* operation = nullptr;
  std::uint64_t axis = 0;
};

// For a name of PTX's such as "tid.x". Empty for any other.
GridQuery grid_register(std::string_view name);
// An i32. These, "laneid" and the like.
Value special_register(std::string_view name);

// `name` has no "llvm." and no types. `result` is the type of the first result.
Values build_intrinsic(const std::string& name, ik_type result, const Values& arguments);

// `classes` has the bits of llvm.is.fpclass.
Value is_of_class(Value number, std::uint64_t classes);

}  // namespace isokern::cudacxx
