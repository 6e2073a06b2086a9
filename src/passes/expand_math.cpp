#include <map>
#include <memory>

#include "ir/module_handle.hpp"
#include "math/definitions.hpp"
#include "passes/passes.hpp"
#include "passes/writer.hpp"
#include "platform/failure.hpp"
#include "platform/text.hpp"

namespace isokern::passes {
namespace {

struct Expansion {
  Function function;
  std::vector<std::size_t> data_indices;  // where its tables are in the kernel's module
};

Module trace_definition(Op op, Type type) {
  const auto c_type = static_cast<ik_type>(type);
  const math::Definition definition = math::find_definition(name_of(op), c_type);
  if (definition == nullptr)
    internal_error(format("the math library has no `$` for $", name_of(op), name_of(type)));

  rethrow(ik_build_begin_module());
  try {
    rethrow(ik_build_begin_function("math", &c_type, 1));
    const ik_parameter parameter{c_type, IK_VOID, 0, 0};
    std::vector<ik_value> operands(arity(describe(op).form));
    for (ik_value& operand : operands) rethrow(ik_build_parameter(&parameter, &operand));
    const ik_value result = definition(operands.data());
    rethrow(ik_build_end_function(&result, 1));
  } catch (...) {
    ik_build_abandon_module();
    throw;
  }
  ik_module* traced = nullptr;
  rethrow(ik_build_end_module(&traced));
  return std::move(std::unique_ptr<ik_module>(traced)->module);
}

Expansion make_expansion(Module& module, Op op, Type type) {
  Module traced = trace_definition(op, type);
  Expansion expansion{std::move(traced.functions[0]), {}};
  for (const Data& data : traced.data) expansion.data_indices.push_back(module.add_data(data));
  remove_dead_code(expansion.function);
  mark_unshared_memory(expansion.function, false);
  return expansion;
}

template <class Wanted>
void expand(Module& module, Function& kernel, Wanted wanted) {
  std::map<std::pair<Op, Type>, Expansion> expansions;
  Writer out(kernel);
  out.rewrite([&](const Instruction& call) {
    if (!wanted(call.op)) return false;
    const std::pair key{call.op, out.type(call.result())};
    if (!expansions.contains(key)) expansions.emplace(key, make_expansion(module, key.first, key.second));
    const Expansion& expansion = expansions.at(key);
    out.inline_function(expansion.function, call.operands, call.results, &expansion.data_indices);
    return true;
  });
}

}  // namespace

void expand_math(Module& module, Function& kernel, bool has_fma) {
  expand(module, kernel, [](Op op) { return kind_of(op) == Kind::library; });
  if (!has_fma) expand(module, kernel, [](Op op) { return op == Op::fma; });
}

}  // namespace isokern::passes
