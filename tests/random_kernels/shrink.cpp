#include "random_kernels/shrink.hpp"

#include <utility>

namespace random_kernels {
namespace {

class Shrinker {
 public:
  Shrinker(Program& program, const std::function<bool(const Program&)>& still_fails)
      : program_(program), still_fails_(still_fails) {}

  bool pass() {
    has_shrunk_ = false;
    if (program_.form != Program::Form::plain) attempt(program_.form, Program::Form::plain);
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const std::uint64_t unit = std::max(program_.group[axis], 1U);
      while (program_.grid[axis] > unit &&
             attempt(program_.grid[axis], program_.grid[axis] / unit / 2 * unit)) {
      }
    }
    shrink(program_.body);
    return has_shrunk_;
  }

 private:
  template <class Part>
  bool attempt(Part& part, Part smaller) {
    std::swap(part, smaller);
    if (still_fails_(program_)) return has_shrunk_ = true;
    std::swap(part, smaller);
    return false;
  }

  void shrink(std::vector<Statement>& list) {
    for (std::size_t i = list.size(); i-- > 0;) {
      const auto replace_by = [&](const std::vector<Statement>& inner) {
        std::vector<Statement> changed = list;
        changed.insert(changed.erase(changed.begin() + static_cast<std::ptrdiff_t>(i)), inner.begin(),
                       inner.end());
        return attempt(list, std::move(changed));
      };
      if (replace_by({}) || (!list[i].body.empty() && replace_by(list[i].body)) ||
          (!list[i].otherwise.empty() && replace_by(list[i].otherwise))) {
        continue;
      }
      shrink(list[i].body);
      shrink(list[i].otherwise);
      shrink(list[i].value);
    }
  }

  void shrink(Expression& e) {
    if (e.op == "constant") return;
    const bool is_number = e.type != IK_VOID && e.type < IK_PTR;
    if (is_number && (attempt(e, {"constant", e.type}) || attempt(e, {"constant", e.type, {}, 1}))) return;
    for (std::size_t i = 0; i < e.operands.size(); ++i) {
      if (e.operands[i].type == e.type && attempt(e, e.operands[i])) return shrink(e);
    }
    for (Expression& operand : e.operands) shrink(operand);
  }

  Program& program_;
  const std::function<bool(const Program&)>& still_fails_;
  bool has_shrunk_ = false;
};

}  // namespace

Program shrink(Program program, const std::function<bool(const Program&)>& still_fails) {
  for (Shrinker shrinker(program, still_fails); shrinker.pass();) {
  }
  return program;
}

}  // namespace random_kernels
