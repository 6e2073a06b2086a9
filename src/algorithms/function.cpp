#include "algorithms/function.hpp"

#include "ir/import.hpp"
#include "ir/module_handle.hpp"
#include "ir/print.hpp"
#include "ir/verify.hpp"
#include "passes/passes.hpp"
#include "platform/sha256.hpp"

namespace isokern::algorithms {
namespace {

constexpr unsigned most_instructions_when_small = 24;

std::string signature(const Types& parameters, const Types& results) {
  const auto show = [](Type type) { return std::string(name_of(type)); };
  return format("($) -> ($)", join(parameters, ", ", show), join(results, ", ", show));
}

bool depends_on_the_launch(ir::Op op) {
  return op == ir::Op::index || op == ir::Op::grid_size || op == ir::Op::variable || op == ir::Op::abandon ||
         needs_groups(op) || is_atomic(op);
}

}  // namespace

UserFunction::UserFunction(const ik_module* module, const Types& parameters, const Types& results) {
  const ir::Module& source = not_null(module, "the function")->module;
  if (source.functions.empty() || source.functions.back().is_kernel)
    refuse("the module must end with a function that is no kernel");
  module_ = {source.files, source.data, {source.functions.back()}, {}, source.messages};
  ir::Function& function = module_.functions[0];
  Types found;
  for (const ir::Parameter& parameter : function.parameters) found.push_back(function.type(parameter.value));
  if (found != parameters || function.result_types != results)
    refuse("the function is $, and $ is needed", signature(found, function.result_types),
           signature(parameters, results));

  passes::inline_calls(source, function);
  for_each_instruction(function.body, [&](const ir::Instruction& instruction) {
    if (depends_on_the_launch(instruction.op)) {
      throw ir::InvalidIr(
          module_, function, instruction.position,
          format("uses `$`, and may depend only on its arguments; for an element's place, pass ik::iota",
                 name_of(instruction.op)));
    }
    instruction_count_ += std::max(1U, describe(instruction.op).cost / 4);
    may_trap_ = may_trap_ || is_failure(instruction.op);
  });
  function.name += "_" + sha256(ir::print(module_)).substr(0, 32);
}

Tuple UserFunction::operator()(const Tuple& arguments) const {
  ir::import_function(module_);
  std::vector<ik_value> given;
  for (const AnyValue& argument : arguments) given.push_back(argument.value);
  std::vector<ik_type> types;
  for (const Type type : module_.functions[0].result_types) types.push_back(static_cast<ik_type>(type));
  std::vector<ik_value> values(types.size());
  rethrow(
      ik_build_call(name().c_str(), given.data(), given.size(), types.data(), values.data(), values.size()));
  Tuple results;
  for (std::size_t i = 0; i < types.size(); ++i) results.emplace_back(static_cast<Type>(types[i]), values[i]);
  return results;
}

Operator Operator::of_each_field(std::string_view operation, const Types& types) {
  const std::optional<ir::Op> op = ir::find_operation(operation);
  if (!op || kind_of(*op) != ir::Kind::commutes || describe(*op).form != ir::Form::binary ||
      op == ir::Op::mul_high)
    refuse("`$` cannot combine elements; add, mul, min, max, and, or and xor can", operation);
  for (const Type type : types) {
    if (!contains(describe(*op).types, type))
      refuse("`$` cannot combine elements of $", operation, name_of(type));
  }
  return {std::string(operation), [name = name_of(*op)](const Tuple& a, const Tuple& b) {
            Tuple both;
            for (std::size_t i = 0; i < a.size(); ++i) both.push_back(compute(name, {a[i], b[i]}));
            return both;
          }};
}

Operator Operator::of_user(const ik_module* module, const Types& types) {
  const auto function = std::make_shared<const UserFunction>(module, joined(types, types), types);
  return {function->name(), [function](const Tuple& a, const Tuple& b) { return (*function)(joined(a, b)); },
          function->instruction_count() <= most_instructions_when_small, function->may_trap()};
}

}  // namespace isokern::algorithms
