// What single PTX instructions compute.
#pragma once

#include <optional>

#include "import/build.hpp"

namespace isokern::cudacxx {

struct PtxType {
  ik_type type = IK_VOID;
  Sign sign = Sign::is_signed;
};

// Empty unless it is such as "u32".
std::optional<PtxType> ptx_type(const std::string& word);

class PtxOpcode {
 public:
  explicit PtxOpcode(const std::string& text);

  // Whether it has the modifier, which then counts as understood.
  bool take(const std::string& modifier);
  [[noreturn]] void refuse() const;
  // A modifier that nothing took might change the result.
  void require_all_taken() const;

  std::string name;
  std::vector<PtxType> types;

 private:
  std::string text_;
  std::vector<std::string> modifiers_;
};

// Gives the instruction's source operand of that number, from 0, as that type.
using PtxSource = std::function<Value(std::size_t number, ik_type type)>;

// For instructions that compute one result from registers.
Value compute_ptx(PtxOpcode& opcode, const PtxSource& source);

}  // namespace isokern::cudacxx
