#include "backends/opencl/refusals.hpp"

#include <algorithm>

#include "ir/verify.hpp"

namespace isokern::backends::opencl {
namespace {

using namespace ir;

bool touches(const Function& kernel, const Instruction& instruction, Type type) {
  const auto matches = [&](ValueId value) { return kernel.type(value) == type; };
  return std::ranges::any_of(instruction.operands, matches) ||
         std::ranges::any_of(instruction.results, matches);
}

bool makes_pointer_from_number(const Function& kernel, const Instruction& instruction) {
  if (instruction.results.empty() || !is_pointer(kernel.type(instruction.result()))) return false;
  return instruction.op == Op::constant
             ? instruction.immediates[0] != 0
             : instruction.op == Op::convert && !is_pointer(kernel.type(instruction.operands[0]));
}

// Empty if it can be done.
std::string fault_of(const Function& kernel, const Instruction& instruction, const Target& target) {
  if (!target.has_f64 && touches(kernel, instruction, Type::f64))
    return "uses f64, which this OpenCL device lacks (cl_khr_fp64); use float, or another device";
  if (!target.has_atomics_64 && is_atomic(instruction.op) && size_of(accessed_type(kernel, instruction)) == 8)
    return "uses a 64-bit atomic operation, which this OpenCL device lacks (cl_khr_int64_base_atomics)";
  if (is_access(instruction.op) && is_pointer(accessed_type(kernel, instruction)))
    return "keeps a pointer in memory; on OpenCL, each pointer must trace back to an argument";
  if (makes_pointer_from_number(kernel, instruction))
    return "makes a pointer from a number or loads one; on OpenCL, each pointer must trace back to an "
           "argument";
  if (touches(kernel, instruction, Type::pointer))
    return "uses a pointer whose address space is not known, which OpenCL C 1.2 cannot express";
  return "";
}

}  // namespace

void refuse_what_is_lacking(const passes::Program& program, const Target& target) {
  for_each_instruction(program.kernel.body, [&](const Instruction& instruction) {
    const std::string fault = fault_of(program.kernel, instruction, target);
    if (!fault.empty()) throw InvalidIr(program.module, program.kernel, instruction.position, fault);
  });
}

void refuse_spin_lock(const passes::Program& program, const Instruction& loop) {
  throw InvalidIr(program.module, program.kernel, loop.position,
                  "takes a lock in a loop and releases it after the loop, which would hang on this device, "
                  "whose items run in lockstep; release it inside the loop");
}

}  // namespace isokern::backends::opencl
