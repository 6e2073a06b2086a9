// The IR's builder, for the compiler in R/. R has no 64-bit integer, so it gets each handle's place in a
// list.
#include <vector>

#include "isokern/c/print.h"
#include "stored.hpp"

using namespace isokern::r;

namespace {

// Looking up a captured value can run any R code, and so compile another kernel meanwhile.
std::vector<std::vector<std::uint64_t>> handles_by_module;

int kept(std::uint64_t handle) {
  handles_by_module.back().push_back(handle);
  return static_cast<int>(handles_by_module.back().size() - 1);
}

std::uint64_t handle(int place) { return handles_by_module.back().at(place); }

std::vector<std::uint64_t> handles(const cpp11::integers& places) {
  std::vector<std::uint64_t> all;
  for (const int place : places) all.push_back(handle(place));
  return all;
}

// Runs a step whose last argument is for its result.
template <class Step, class... Arguments>
int made(Step step, Arguments... arguments) {
  std::uint64_t result = 0;
  check(step(arguments..., &result));
  return kept(result);
}

int constant(ik_type type, std::uint64_t bits) {
  return made(ik_build_operation, "constant", type, nullptr, 0, &bits, 1);
}

}  // namespace

[[cpp11::register]] void ir_begin_module() {
  check(ik_build_begin_module());
  handles_by_module.emplace_back();
}

[[cpp11::register]] void ir_abandon_module() {
  handles_by_module.pop_back();
  ik_build_abandon_module();
}

[[cpp11::register]] void ir_begin_kernel(std::string name) {
  check(ik_build_begin_kernel(name.c_str(), IK_FLOAT_EXACT));
}

[[cpp11::register]] void ir_begin_function(std::string name, std::string result) {
  const ik_type type = type_named(result);
  check(ik_build_begin_function(name.c_str(), &type, 1));
}

[[cpp11::register]] void ir_end_function(cpp11::integers results) {
  check(ik_build_end_function(handles(results).data(), results.size()));
}

[[cpp11::register]] SEXP ir_end_module() {
  handles_by_module.pop_back();
  ik_module* module = nullptr;
  check(ik_build_end_module(&module));
  return ModulePointer(module);
}

[[cpp11::register]] int ir_parameter(std::string type, bool is_array) {
  const ik_type number = type_named(type);
  const auto size = static_cast<std::uint32_t>(size_of(number));
  const ik_parameter parameter =
      is_array ? ik_parameter{IK_PTR_GLOBAL, number, size, size} : ik_parameter{number, IK_VOID, 0, 0};
  return made(ik_build_parameter, &parameter);
}

[[cpp11::register]] int ir_constant(std::string type, double value) {
  std::uint64_t bits = 0;
  put_number(value, type_named(type), &bits);
  return constant(type_named(type), bits);
}

[[cpp11::register]] int ir_bits(std::string type, std::string hexadecimal) {
  return constant(type_named(type), std::stoull(hexadecimal, nullptr, 16));
}

[[cpp11::register]] int ir_operation(std::string name, std::string type, cpp11::integers operands,
                                     cpp11::doubles immediates) {
  std::vector<std::uint64_t> held;
  for (const double immediate : immediates) held.push_back(static_cast<std::uint64_t>(immediate));
  return made(ik_build_operation, name.c_str(), type_named(type), handles(operands).data(), operands.size(),
              held.data(), held.size());
}

[[cpp11::register]] int ir_variable(int initial) { return made(ik_build_variable, handle(initial)); }

[[cpp11::register]] int ir_read(int variable) { return made(ik_build_read, handle(variable)); }

[[cpp11::register]] void ir_write(int variable, int value) {
  check(ik_build_write(handle(variable), handle(value)));
}

[[cpp11::register]] int ir_if(int condition) { return made(ik_build_if, handle(condition)); }

[[cpp11::register]] int ir_else(int ended_if) { return made(ik_build_else, handle(ended_if)); }

[[cpp11::register]] int ir_loop() { return made(ik_build_loop); }

[[cpp11::register]] int ir_block() { return made(ik_build_block); }

[[cpp11::register]] void ir_end(int label) { check(ik_build_end(handle(label))); }

[[cpp11::register]] void ir_break(int label) { check(ik_build_break(handle(label))); }

[[cpp11::register]] void ir_continue(int loop) { check(ik_build_continue(handle(loop))); }

// The numbers are i64.
[[cpp11::register]] void ir_fault(std::string pattern, cpp11::integers numbers) {
  std::vector<ik_print_argument> arguments;
  for (const std::uint64_t number : handles(numbers)) arguments.push_back({IK_I64, number, nullptr});
  check(ik_build_fault(IK_ERROR_KERNEL, pattern.c_str(), arguments.data(), arguments.size()));
}

[[cpp11::register]] SEXP kernel_of_module(SEXP module, std::string name) {
  ik_kernel* kernel = nullptr;
  check(ik_kernel_create(ModulePointer(module).get(), name.c_str(), &kernel));
  return KernelPointer(kernel);
}
