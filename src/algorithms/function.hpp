// Users' own code, for the library's kernels to call.
#pragma once

#include "algorithms/tuple.hpp"
#include "ir/module.hpp"

namespace isokern::algorithms {

class UserFunction {
 public:
  // Takes the module's last function. Throws unless it has this signature and depends on its arguments alone.
  UserFunction(const ik_module* module, const Types& parameters, const Types& results);

  // Only equal code has an equal name.
  const std::string& name() const { return module_.functions[0].name; }
  unsigned instruction_count() const { return instruction_count_; }
  bool may_trap() const { return may_trap_; }

  Tuple operator()(const Tuple& arguments) const;

 private:
  ir::Module module_;
  unsigned instruction_count_ = 0;
  bool may_trap_ = false;
};

// Combines two elements.
struct Operator {
  static Operator of_each_field(std::string_view operation, const Types& types);
  static Operator of_user(const ik_module* module, const Types& types);

  std::string name;  // as for a UserFunction
  std::function<Tuple(const Tuple&, const Tuple&)> combine;
  bool is_small = true;  // so it may be written out many times
  bool may_trap = false;
};

template <class T>
std::vector<T> joined(std::vector<T> first, const std::vector<T>& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

}  // namespace isokern::algorithms
