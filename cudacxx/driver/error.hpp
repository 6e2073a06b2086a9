#pragma once

#include <stdexcept>
#include <string>

namespace isokern::cudacxx {

// Its message is printed as it is. An empty one means that a tool has already said what is wrong.
class Diagnostic : public std::runtime_error {
 public:
  explicit Diagnostic(const std::string& message = "") : std::runtime_error(message) {}
};

}  // namespace isokern::cudacxx
