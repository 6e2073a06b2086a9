// The calls that inlining leaves: LLVM's intrinsics, our headers' operations, printf and inline PTX.
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InlineAsm.h>

#include "import/clean_up.hpp"
#include "import/inline_ptx.hpp"
#include "import/intrinsics.hpp"
#include "import/source.hpp"
#include "import/translator.hpp"
#include "isokern/c/print.h"

namespace isokern::cudacxx {

using llvm::dyn_cast;
using llvm::isa;

namespace {

std::string constant_string(const llvm::Value* pointer, const char* what) {
  llvm::StringRef text;
  if (!llvm::getConstantStringInfo(pointer, text))
    throw Refusal(std::string(what) + " must be a constant string in device code");
  return text.str();
}

// An indirect call is virtual if its target was read from a table that was read from the object.
bool is_virtual(const llvm::CallInst& call) {
  const auto* slot = dyn_cast<llvm::LoadInst>(call.getCalledOperand());
  const auto* table =
      slot != nullptr ? dyn_cast<llvm::LoadInst>(slot->getPointerOperand()->stripInBoundsConstantOffsets())
                      : nullptr;
  return table != nullptr && !call.arg_empty() && table->getPointerOperand() == call.getArgOperand(0);
}

[[noreturn]] void refuse_undefined(const llvm::Function& callee) {
  const std::string name = short_name(callee);
  if (!callee.isDeclaration())
    throw Refusal(callee.isVarArg() ? "variadic functions are not supported in device code: " + name
                                    : "recursion is not supported: " + name + " calls itself");
  throw Refusal("\"" + name +
                "\" has no device code in this file, and device code is not linked across files");
}

}  // namespace

GridQuery grid_query(const llvm::Value* value) {
  const auto* call = dyn_cast<llvm::IntrinsicInst>(value);
  llvm::StringRef name = call != nullptr ? call->getCalledFunction()->getName() : "";
  return name.consume_front("llvm.nvvm.read.ptx.sreg.") ? grid_register(name) : GridQuery();
}

Values Translator::call(const llvm::CallInst& made) {
  if (const auto* known = dyn_cast<llvm::IntrinsicInst>(&made)) return intrinsic(*known);
  Values arguments;
  const auto take_arguments = [&] {
    for (const llvm::Value* argument : made.args()) arguments.push_back(operand(argument));
  };
  if (const auto* assembly = dyn_cast<llvm::InlineAsm>(made.getCalledOperand())) {
    take_arguments();
    std::vector<ik_type> results;
    for (const Scalar& scalar : scalars_of(made.getType(), layout_)) {
      if (scalar.type != IK_VOID) results.push_back(scalar.type);
    }
    return translate_ptx(assembly->getAsmString(), assembly->getConstraintString(), results, arguments);
  }
  const llvm::Function* callee = made.getCalledFunction();
  if (callee == nullptr)
    throw Refusal(is_virtual(made) ? "virtual calls are not supported"
                                   : "calls through function pointers, and virtual calls, are not supported");

  llvm::StringRef name = callee->getName();
  if (name.starts_with("_Z12__isokern_op")) return header_operation(made);
  if (name == print_function) return {print(made)};
  if (!name.consume_front(division_prefix)) refuse_undefined(*callee);
  take_arguments();
  return {apply(name.substr(1, 3).str().c_str(), arguments,
                name[0] == 'u' ? Sign::is_unsigned : Sign::is_signed)};
}

Values Translator::intrinsic(const llvm::IntrinsicInst& made) {
  if (made.isAssumeLikeIntrinsic() && made.getType()->isVoidTy()) return {};
  if (const auto* memory = dyn_cast<llvm::MemIntrinsic>(&made)) {
    transfer(*memory);
    return {};
  }
  std::string name = llvm::Intrinsic::getBaseName(made.getIntrinsicID()).str();
  name.erase(0, std::string_view("llvm.").size());
  if (name == "is.fpclass") {
    return {is_of_class(operand(made.getArgOperand(0)),
                        llvm::cast<llvm::ConstantInt>(made.getArgOperand(1))->getZExtValue())};
  }
  Values arguments;
  for (const llvm::Value* argument : made.args()) arguments.push_back(operand(argument));
  return build_intrinsic(name, scalars_of(made.getType(), layout_).at(0).type, arguments);
}

// isokern_cuda/operation.h gives the form of the name.
Values Translator::header_operation(const llvm::CallInst& made) {
  const std::string spelling = constant_string(made.getArgOperand(0), "an operation's name");
  if (spelling == "refuse") throw Refusal(constant_string(made.getArgOperand(1), "a refusal"));
  if (spelling == "assert") {
    check(ik_build_trap(constant_string(made.getArgOperand(1), "an assertion's text").c_str()));
    return {};
  }
  llvm::StringRef name = spelling;
  unsigned next = 1;
  Immediates immediates;
  while (name.consume_back(" #")) {
    const auto* known =
        next < made.arg_size() ? dyn_cast<llvm::ConstantInt>(made.getArgOperand(next++)) : nullptr;
    if (known == nullptr) throw Refusal("an argument of this call must be a constant");
    immediates.push_back(known->getZExtValue());
  }
  const Sign sign = name.consume_back(".u") ? Sign::is_unsigned : Sign::is_signed;
  Values operands;
  for (; next < made.arg_size(); ++next) operands.push_back(operand(made.getArgOperand(next)));
  if (name.starts_with("atomic_") && !operands.empty()) require_atomic_space(operands[0]);
  const Value result = operation(name.str().c_str(), scalar_type(made.getType()), operands, immediates, sign);
  return result.type == IK_VOID ? Values() : Values{result};
}

// As on CUDA, it gives the number of arguments.
Value Translator::print(const llvm::CallInst& made) {
  std::string format = constant_string(made.getArgOperand(0), "printf's format");
  std::vector<std::string> strings(made.arg_size());
  std::vector<ik_print_argument> arguments;
  unsigned next = 1;
  for (std::size_t at = format.find('%'); at != format.npos; at = format.find('%', at + 1)) {
    const std::size_t start = at;
    at = format.find_first_not_of("-+ #.0123456789hlzjt", at + 1);
    if (at == format.npos || next == made.arg_size()) break;
    if (format[at] == '%') continue;
    const llvm::Value* given = made.getArgOperand(next);
    if (format[at] == 's') {
      strings[next] = constant_string(given, "an argument for %s");
      arguments.push_back({IK_VOID, 0, strings[next++].c_str()});
      continue;
    }
    Value value = operand(given);
    if (is_pointer(value.type)) value = reinterpret(value, IK_I64);
    if (format[at] == 'p') format.replace(at++, 1, "x").insert(start + 1, "#");
    const auto halvings = std::count(&format[start], &format[at], 'h');
    if (halvings != 0 && is_integer(value.type)) value = convert(value, halvings == 1 ? IK_I16 : IK_I8);
    arguments.push_back({value.type, value.id, nullptr});
    ++next;
  }
  check(ik_build_print(format.c_str(), arguments.data(), arguments.size()));
  return constant(IK_I32, arguments.size());
}

}  // namespace isokern::cudacxx
