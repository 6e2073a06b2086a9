#include "backends/opencl/body_writer.hpp"
#include "platform/failure.hpp"

namespace isokern::backends::opencl {
namespace {

std::string_view atomic_name(Op op) {
  if (op == Op::atomic_exchange) return "xchg";
  return op == Op::atomic_cas ? "cmpxchg" : name_of(op).substr(std::string_view("atomic_").size());
}

}  // namespace

// OpenCL C takes __local arrays only in the kernel's outermost scope.
std::string BodyWriter::declare_array(const Instruction& array) {
  const std::string name = format("$_$", name_of(array.op), array.result());
  declarations +=
      format("  $uchar $[$] __attribute__((aligned($)));\n", array.op == Op::shared ? "__local " : "", name,
             array.immediates[0], array.immediates[1]);
  return name;
}

void BodyWriter::write_access(const Instruction& access) {
  const Type type = accessed_type(kernel_, access);
  const std::string element = dereference(type, kernel_.type(access.operands[0]), operand(access, 0));
  switch (access.op) {
    case Op::load: return define(access.result(), element);
    case Op::store: return line("$ = $;", element, operand(access, 1));
    case Op::masked_load:
      return define(access.result(), format("$ ? $ : $", operand(access, 1), element, constant(type, 0)));
    case Op::masked_store: return line("if ($) $ = $;", operand(access, 2), element, operand(access, 1));
    default: internal_error(format("the OpenCL back end was given `$`", name_of(access.op)));
  }
}

// mem_fence promises an order only within the group.
void BodyWriter::write_fence(Scope scope) {
  if (program_.target.takes_ptx) {
    line(R"(asm volatile("membar.$;" ::: "memory");)", scope == Scope::group    ? "cta"
                                                       : scope == Scope::device ? "gl"
                                                                                : "sys");
  } else if (program_.target.is_pocl_cpu) {
    line("__atomic_thread_fence(__ATOMIC_SEQ_CST);");
  } else {
    line("mem_fence(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);");
  }
}

// The atomic functions of OpenCL C 1.2 are all relaxed, so fences give them their order.
void BodyWriter::write_atomic(const Instruction& atomic) {
  const auto order = static_cast<Order>(atomic.immediates[0]);
  const auto scope = static_cast<Scope>(atomic.immediates[1]);
  const Type type = accessed_type(kernel_, atomic), space = kernel_.type(atomic.operands[0]);
  if (order != Order::relaxed && order != Order::acquire) write_fence(scope);

  if (atomic.op == Op::atomic_load) {
    define(atomic.result(), dereference(type, space, operand(atomic, 0), "volatile "));
  } else if (atomic.op == Op::atomic_store) {
    line("$ = $;", dereference(type, space, operand(atomic, 0), "volatile "), operand(atomic, 1));
  } else {
    const Type bits = is_float(type) ? unsigned_of_size(size_of(type)) : type;
    std::string arguments = "&" + dereference(bits, space, operand(atomic, 0), "volatile ");
    for (std::size_t i = 1; i < atomic.operands.size(); ++i)
      arguments += format(", as_$($)", c_type(bits), operand(atomic, i));
    define(atomic.result(), format("as_$($_$($))", c_type(type), size_of(type) == 8 ? "atom" : "atomic",
                                   atomic_name(atomic.op), arguments));
  }
  if (order != Order::relaxed && order != Order::release) write_fence(scope);
}

}  // namespace isokern::backends::opencl
