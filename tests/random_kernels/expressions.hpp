// Makes random expressions over a program's variables and arrays.
#pragma once

#include "random_kernels/program.hpp"
#include "support/dice.hpp"

namespace random_kernels {

// The items that agree on a value, or on a way through the code.
enum class Level { grid, group, warp, item };

inline Expression constant(ik_type type, Bits bits) { return {"constant", type, {}, bits}; }
inline Expression index_constant(std::int64_t value) { return constant(IK_I64, static_cast<Bits>(value)); }
Expression apply(std::string_view op, const Expression& a, const Expression& b);
Expression converted(const Expression& value, ik_type type);
Expression select(const Expression& condition, const Expression& a, const Expression& b);

// Operands are always drawn in statements or braces, whose order is fixed, so a seed is one program
// everywhere.
class Expressions : public Dice {
 public:
  Expressions(Program& program, std::uint64_t seed) : Dice(seed), program_(program) {}

  Bits sample(ik_type type);

  // Later expressions of this level or a finer one may use it.
  void offer(const Expression& leaf, Level level) { leaves_.emplace_back(leaf, level); }
  void withdraw_last() { leaves_.pop_back(); }

  Expression value(ik_type type, Level level, int depth);
  Expression condition(Level level, int depth);
  // An i64 in [0, limit).
  Expression bounded(const Expression& limit, Level level);
  Expression element(std::size_t array, const Expression& index) const;
  Expression load(const Expression& address) const;
  // An address that no other item uses, in an output or a local array.
  Expression own_element(std::size_t array, const Expression& slot);
  Expression own_element(std::size_t array);

  std::vector<ik_type> palette;  // most values have one of a few types, so that they flow into each other
  Expression item, item_count;

 private:
  Expression leaf(ik_type type, Level level);
  Expression input(Level level);
  Expression reinterpreted(ik_type type, Level level, int depth);
  Expression either(std::size_t array, const Expression& index, Level level);

  Program& program_;
  std::vector<std::pair<Expression, Level>> leaves_;
};

}  // namespace random_kernels
