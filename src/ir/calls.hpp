#pragma once

#include <map>

#include "ir/verify.hpp"

namespace isokern::ir {

// Lets a call name a function that is defined later. Until `resolve`, a call's immediate is what `refer`
// gave.
class CallNames {
 public:
  std::uint64_t refer(std::string name) {
    names_.push_back(std::move(name));
    return names_.size() - 1;
  }

  void resolve(Module& module) const {
    std::map<std::string_view, std::size_t> indices;
    for (std::size_t i = 0; i < module.functions.size(); ++i) indices.emplace(module.functions[i].name, i);
    for (Function& function : module.functions) {
      for_each_instruction(function.body, [&](Instruction& call) {
        if (call.op != Op::call) return;
        const std::string& name = names_[call.immediates[0]];
        const auto found = indices.find(name);
        if (found == indices.end()) {
          throw InvalidIr(module, function, call.position, "calls \"" + name + "\", which is not defined");
        }
        call.immediates[0] = found->second;
      });
    }
  }

 private:
  std::vector<std::string> names_;
};

}  // namespace isokern::ir
