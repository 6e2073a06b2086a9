#include "passes/passes.hpp"
#include "passes/writer.hpp"

namespace isokern::passes {

void inline_calls(const Module& module, Function& kernel) {
  // Each round takes one level. The verifier has bounded their number, and the final size.
  for (bool found = module.functions.size() > 1; found;) {
    found = false;
    Writer out(kernel);
    out.rewrite([&](const Instruction& call) {
      if (call.op != Op::call) return false;
      out.inline_function(module.functions[call.immediates[0]], call.operands, call.results);
      return found = true;
    });
  }
}

}  // namespace isokern::passes
