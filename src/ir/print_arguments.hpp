#pragma once

#include <vector>

#include "ir/pattern.hpp"
#include "isokern/c/print.h"
#include "platform/failure.hpp"

namespace isokern::ir {

// What print.h was given.
struct PrintArguments {
  PrintArguments(const ik_print_argument* arguments, std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) {
      const ik_print_argument& given = not_null(arguments, "the list of arguments")[i];
      if (static_cast<std::size_t>(given.type) >= type_names.size())
        throw Failure(IK_ERROR_ARGUMENT, "there is no such ik_type");
      types.push_back(static_cast<Type>(given.type));
      all.push_back(
          {types.back(), given.number, given.type == IK_VOID ? not_null(given.string, "a string") : ""});
    }
  }

  std::vector<Type> types;
  std::vector<PrintArgument> all;
};

}  // namespace isokern::ir
