// The ik_build_ half of build.h: each thread's stack of modules in progress.
#include <algorithm>
#include <utility>

#include "ir/calls.hpp"
#include "ir/function_builder.hpp"
#include "ir/import.hpp"
#include "ir/module_handle.hpp"
#include "ir/print_arguments.hpp"
#include "isokern/c/flow.h"
#include "isokern/c/variables.h"
#include "platform/text.hpp"

using namespace isokern;
using namespace isokern::ir;

namespace {

struct ModuleInProgress {
  FunctionBuilder& function() {
    if (!builder) throw Failure(IK_ERROR_KERNEL, "no kernel or function has been begun");
    return *builder;
  }

  void begin(Function header) {
    if (builder) builder->fail("is not ended before another function begins");
    builder.emplace(module, position, std::move(header));
  }

  Module module;
  CallNames calls;
  Position position;
  std::optional<FunctionBuilder> builder;
  std::optional<Failure> first_failure;
  ModuleInProgress* outer = nullptr;
};

// Plain pointers, so that kernels can be built from static constructors and destructors.
thread_local ModuleInProgress* innermost = nullptr;
thread_local ik_position position_outside{};

[[noreturn]] void fail_outside_kernel() {
  const ik_position at = std::exchange(position_outside, {});
  throw Failure(
      IK_ERROR_KERNEL,
      format("$a traced value is used outside its kernel; on the host, use plain types (and ik::range<int>)",
             at.file != nullptr ? format("$:$: ", at.file, at.line) : ""));
}

template <class Step>
ik_status in_module(Step&& step) noexcept {
  return catching([&] {
    if (innermost == nullptr) fail_outside_kernel();
    ModuleInProgress& current = *innermost;
    if (current.first_failure) throw Failure(*current.first_failure);
    try {
      step(current);
    } catch (const Failure& failure) {
      current.first_failure = failure;
      throw;
    } catch (const std::bad_alloc&) {
      current.first_failure.emplace(IK_ERROR_OUT_OF_MEMORY, "the host is out of memory");
      throw;
    }
  });
}

template <class Step>
ik_status in_function(Step&& step) noexcept {
  return in_module([&](ModuleInProgress& current) { step(current.function()); });
}

template <class Step>
ik_status giving(std::uint64_t* handle, Step&& step) noexcept {
  return in_function([&](FunctionBuilder& builder) { *not_null(handle, "the result") = step(builder); });
}

Type checked(ik_type type) {
  if (static_cast<std::size_t>(type) >= type_names.size())
    throw Failure(IK_ERROR_ARGUMENT, "there is no such ik_type");
  return static_cast<Type>(type);
}

std::vector<Type> checked(std::span<const ik_type> types) {
  std::vector<Type> result;
  for (const ik_type type : types) result.push_back(checked(type));
  return result;
}

Function named(const char* name) {
  Function header;
  header.name = not_null(name, "the name");
  return header;
}

// Gives its number in a Position.
std::uint32_t add_file(Module& module, std::string_view file) {
  const auto index = static_cast<std::size_t>(std::ranges::find(module.files, file) - module.files.begin());
  if (index == module.files.size()) module.files.emplace_back(file);
  return static_cast<std::uint32_t>(index + 1);
}

std::size_t add_message(Module& module, const std::string& message) {
  const auto index =
      static_cast<std::size_t>(std::ranges::find(module.messages, message) - module.messages.begin());
  if (index == module.messages.size()) module.messages.push_back(message);
  return index;
}

ik_status add_with_pattern(Op op, const char* pattern, const ik_print_argument* arguments, std::size_t count,
                           std::uint64_t second_immediate) {
  return in_function([&](FunctionBuilder& builder) {
    const PrintArguments given(arguments, count);
    const std::string fault = pattern_fault(not_null(pattern, "the format"), given.types);
    if (!fault.empty()) builder.fail(fault);
    std::vector<ik_value> numbers;
    for (const PrintArgument& argument : given.all) {
      if (argument.type != Type::none) numbers.push_back(argument.bits);
    }
    builder.instruction(
        op, {}, numbers,
        {add_message(innermost->module, fill_in_strings(pattern, given.all)), second_immediate});
  });
}

std::size_t add_variable(ModuleInProgress& current, const ik_module_variable& given) {
  ModuleVariable added{not_null(given.name, "the name"),
                       given.is_constant != 0,
                       checked(given.element),
                       given.element_size,
                       given.alignment,
                       given.length};
  const auto refuse = [&](const std::string& fault) {
    current.function().fail(format("has a variable \"$\" that $", added.name, fault));
  };
  if (!added.fault().empty()) refuse(added.fault());
  if (given.initial != nullptr) {
    if (added.size() > limits::data_bytes)
      refuse(format("has more than $ initial bytes", limits::data_bytes));
    added.initial.assign(static_cast<const char*>(given.initial), added.size());
  }
  std::vector<ModuleVariable>& variables = current.module.variables;
  const auto index = static_cast<std::size_t>(
      std::ranges::find(variables, added.name, &ModuleVariable::name) - variables.begin());
  if (index == variables.size()) variables.push_back(added);
  ModuleVariable& earlier = variables[index];
  if (earlier.initial.empty()) earlier.initial = added.initial;
  if (added.initial.empty()) added.initial = earlier.initial;
  if (added != earlier)
    refuse("differs from an earlier one of that name in type, length, constness or initial values");
  return index;
}

}  // namespace

void ir::import_function(const Module& source) {
  rethrow(in_module([&](ModuleInProgress& current) {
    Module& module = current.module;
    if (std::ranges::count(module.functions, source.functions[0].name, &Function::name) != 0) return;
    Function function = source.functions[0];
    const auto renumber = [&](Position& position) {
      if (position.file != 0) position.file = add_file(module, source.files[position.file - 1]);
    };
    renumber(function.position);
    for_each_instruction(function.body, [&](Instruction& instruction) {
      renumber(instruction.position);
      std::uint64_t& index = instruction.immediates[0];
      if (instruction.op == Op::data) index = module.add_data(source.data[index]);
      if (has_message(instruction.op)) index = add_message(module, source.messages[index]);
    });
    module.functions.push_back(std::move(function));
  }));
}

ik_status ik_build_begin_module() {
  return catching([] {
    auto* begun = new ModuleInProgress();
    begun->outer = std::exchange(innermost, begun);
  });
}

void ik_build_abandon_module() {
  if (innermost != nullptr) delete std::exchange(innermost, innermost->outer);
}

ik_status ik_build_end_module(ik_module** module) {
  const ik_status status = in_module([&](ModuleInProgress& current) {
    not_null(module, "the result");
    if (current.builder) current.builder->fail("is not ended before its module is");
    current.calls.resolve(current.module);
    verify(current.module);
    *module = new ik_module{std::move(current.module)};
  });
  ik_build_abandon_module();
  return status;
}

ik_status ik_build_begin_kernel(const char* name, ik_float_mode mode) {
  return in_module([&](ModuleInProgress& current) {
    if (static_cast<std::size_t>(mode) >= float_mode_names.size())
      throw Failure(IK_ERROR_ARGUMENT, "there is no such float mode");
    Function header = named(name);
    header.is_kernel = true;
    header.mode = static_cast<FloatMode>(mode);
    current.begin(std::move(header));
  });
}

ik_status ik_build_begin_function(const char* name, const ik_type* results, size_t result_count) {
  return in_module([&](ModuleInProgress& current) {
    Function header = named(name);
    header.result_types = checked(c_list(results, result_count));
    current.begin(std::move(header));
  });
}

ik_status ik_build_end_function(const ik_value* results, size_t result_count) {
  return in_module([&](ModuleInProgress& current) {
    current.module.functions.push_back(current.function().finish(c_list(results, result_count)));
    current.builder.reset();
  });
}

ik_status ik_build_parameter(const ik_parameter* parameter, ik_value* result) {
  return giving(result, [&](FunctionBuilder& builder) {
    not_null(parameter, "the parameter");
    return builder.parameter(checked(parameter->type),
                             {0, checked(parameter->element), parameter->size, parameter->alignment});
  });
}

ik_status ik_build_note(const char* const* fields, size_t field_count) {
  return in_module([&](ModuleInProgress& current) {
    std::vector<std::string> note;
    for (const char* field : c_list(fields, field_count)) note.emplace_back(not_null(field, "a field"));
    if (note.empty()) throw Failure(IK_ERROR_ARGUMENT, "a note has no fields");
    current.module.notes.push_back(std::move(note));
  });
}

ik_status ik_build_host_layout(const char* layout) {
  return in_module(
      [&](ModuleInProgress& current) { current.module.host_layout = not_null(layout, "the layout"); });
}

ik_status ik_build_grid_rank(uint32_t rank) {
  return in_function([&](FunctionBuilder& builder) { builder.set_rank(rank); });
}

void ik_build_position(const ik_position* position) {
  if (position == nullptr || position->file == nullptr) return;
  if (innermost == nullptr) {
    position_outside = *position;
    return;
  }
  in_module([&](ModuleInProgress& current) {
    current.position = {add_file(current.module, position->file), position->line};
  });
}

ik_status ik_build_fail(const char* message) {
  return in_function([&](FunctionBuilder& builder) { builder.fail(not_null(message, "the message")); });
}

ik_status ik_build_operation(const char* name, ik_type type, const ik_value* operands, size_t operand_count,
                             const uint64_t* immediates, size_t immediate_count, ik_value* result) {
  return in_function([&](FunctionBuilder& builder) {
    const std::optional<Op> op = find_operation(not_null(name, "the operation"));
    if (!op || is_internal(*op) || describe(*op).form == Form::control)
      builder.fail(format("uses the unknown operation `$`", name));
    if (immediate_count != describe(*op).immediates) {
      builder.fail(format("gives $ immediates to `$`, which takes $", immediate_count, name,
                          describe(*op).immediates));
    }
    Immediates held{};
    std::ranges::copy(c_list(immediates, immediate_count), held.begin());
    const Type result_type = checked(type);
    const auto results = builder.instruction(*op, {&result_type, type == IK_VOID ? 0U : 1U},
                                             c_list(operands, operand_count), held);
    if (!results.empty()) *not_null(result, "the result") = results[0];
  });
}

ik_status ik_build_constant_data(const void* bytes, size_t size, uint32_t alignment, ik_value* result) {
  return giving(result, [&](FunctionBuilder& builder) {
    if (size == 0 || size > limits::data_bytes) {
      builder.fail(format("has a table of $ bytes; the limits are 1 and $", size, limits::data_bytes));
    }
    if (!std::has_single_bit(alignment) || alignment > limits::alignment)
      builder.fail(format("has a table with the alignment $", alignment));
    const Data data{{static_cast<const char*>(not_null(bytes, "the data")), size}, alignment};
    const Type pointer = Type::constant_pointer;
    return builder.instruction(Op::data, {&pointer, 1}, {}, {innermost->module.add_data(data)})[0];
  });
}

ik_status ik_build_module_variable(const ik_module_variable* variable, ik_value* result) {
  return giving(result, [&](FunctionBuilder& builder) {
    const Type pointer = Type::global_pointer;
    return builder.instruction(Op::variable, {&pointer, 1}, {},
                               {add_variable(*innermost, *not_null(variable, "the variable"))})[0];
  });
}

int ik_build_in_progress() { return innermost != nullptr ? 1 : 0; }

ik_status ik_build_print(const char* pattern, const ik_print_argument* arguments, size_t count) {
  return add_with_pattern(Op::print, pattern, arguments, count, 0);
}

ik_status ik_build_fault(ik_status status, const char* pattern, const ik_print_argument* arguments,
                         size_t count) {
  return add_with_pattern(Op::fault, pattern, arguments, count, static_cast<std::uint64_t>(status));
}

ik_status ik_build_trap(const char* message) {
  return in_function([&](FunctionBuilder& builder) {
    builder.instruction(Op::trap, {}, {}, {add_message(innermost->module, not_null(message, "the message"))});
  });
}

ik_status ik_build_call(const char* function, const ik_value* arguments, size_t argument_count,
                        const ik_type* result_types, ik_value* results, size_t result_count) {
  return in_module([&](ModuleInProgress& current) {
    const auto handles = current.function().instruction(
        Op::call, checked(c_list(result_types, result_count)), c_list(arguments, argument_count),
        {current.calls.refer(not_null(function, "the function"))});
    std::ranges::copy(handles, c_list(results, result_count).begin());
  });
}

ik_status ik_build_variable(ik_value initial, ik_variable* variable) {
  return giving(variable, [&](FunctionBuilder& builder) { return builder.variable(initial); });
}

ik_status ik_build_read(ik_variable variable, ik_value* result) {
  return giving(result, [&](FunctionBuilder& builder) { return builder.read(variable); });
}

ik_status ik_build_write(ik_variable variable, ik_value value) {
  return in_function([&](FunctionBuilder& builder) { builder.write(variable, value); });
}

ik_status ik_build_if(ik_value condition, ik_label* label) {
  return giving(label, [&](FunctionBuilder& builder) { return builder.open(Op::if_, {&condition, 1}); });
}

ik_status ik_build_loop(ik_label* label) {
  return giving(label, [](FunctionBuilder& builder) { return builder.open(Op::loop, {}); });
}

ik_status ik_build_block(ik_label* label) {
  return giving(label, [](FunctionBuilder& builder) { return builder.open(Op::block, {}); });
}

ik_status ik_build_else(ik_label ended_if, ik_label* label) {
  return giving(label, [&](FunctionBuilder& builder) { return builder.open_else(ended_if); });
}

ik_status ik_build_end(ik_label label) {
  return in_function([&](FunctionBuilder& builder) { builder.close(label); });
}

ik_status ik_build_break(ik_label label) {
  return in_function([&](FunctionBuilder& builder) { builder.jump(Op::break_, label); });
}

ik_status ik_build_continue(ik_label loop) {
  return in_function([&](FunctionBuilder& builder) { builder.jump(Op::continue_, loop); });
}

ik_status ik_build_return(const ik_value* results, size_t result_count) {
  return in_function([&](FunctionBuilder& builder) { builder.add_return(c_list(results, result_count)); });
}

ik_status ik_build_basic_block(ik_basic_block* block) {
  return giving(block, [](FunctionBuilder& builder) { return builder.add_basic_block(); });
}

ik_status ik_build_enter(ik_basic_block block) {
  return in_function([&](FunctionBuilder& builder) { builder.enter(block); });
}

ik_status ik_build_goto(ik_basic_block block) {
  return in_function([&](FunctionBuilder& builder) { builder.branch({}, {&block, 1}); });
}

ik_status ik_build_branch(ik_value condition, ik_basic_block if_true, ik_basic_block if_false) {
  return in_function(
      [&](FunctionBuilder& builder) { builder.branch({&condition, 1}, std::array{if_true, if_false}); });
}
