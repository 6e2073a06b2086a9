// The loop over a row, around the two versions of the kernel.
#include "backends/cpu/emitter.hpp"

#include "backends/cpu/body_writer.hpp"
#include "platform/failure.hpp"

namespace isokern::backends::cpu {
namespace {

std::string data_definitions(const Module& module) {
  std::string text;
  for (std::size_t i = 0; i < module.data.size(); ++i) {
    const Data& data = module.data[i];
    const std::string bytes =
        join(data.bytes, "", [](char byte) { return "\\" + hex_digits(static_cast<std::uint8_t>(byte), 2); });
    text += format("@data$ = private constant [$ x i8] c\"$\", align $\n", i, data.bytes.size(), bytes,
                   data.alignment);
  }
  return text;
}

// In the order of RowSpan.
std::string span_loads() {
  std::string text;
  unsigned field = 0;
  for (const char* name :
       {"begin", "y", "z", "grid0", "grid1", "grid2", "end", "dynamic_address", "dynamic_bytes"}) {
    text += format("  %at_$ = getelementptr i64, ptr %span, i64 $\n  %$ = load i64, ptr %at_$\n", name,
                   field++, name, name);
  }
  return text;
}

// Within the loop, LLVM would move all the constants and addresses of a large kernel out of it, and take
// quadratic time to find them registers.
constexpr std::size_t most_values_in_loop = 4000;
constexpr std::size_t many_loops = 256;

constexpr std::string_view memory_parameters =
    "ptr noalias readonly dereferenceable($) align 16 %parameters, ptr noalias %scratch";
constexpr std::string_view place_parameters =
    "i64 %x, i64 %y, i64 %z, i64 %grid0, i64 %grid1, i64 %grid2, i64 %dynamic_address, i64 %dynamic_bytes";

}  // namespace

Emitted emit(const passes::VectorProgram& program, const EmitOptions& options) {
  const std::optional<Function>& full = program.full;
  if (!full) internal_error("a kernel has no code for full vectors");
  const std::uint64_t parameter_bytes = ParameterLayout(*full).size;
  const bool is_large = full->types.size() > most_values_in_loop;
  const std::string arguments =
      format("$, $", is_large ? format(memory_parameters, parameter_bytes) : "ptr %parameters, ptr %scratch",
             place_parameters);
  FunctionText out;
  out.text = data_definitions(program.module);
  const auto write_version = [&](const char* name, const Function& kernel) {
    out.text += format("define internal void @$($) $ #0 {\nentry:\n", name, arguments,
                       is_large ? "noinline" : "alwaysinline");
    out.block = "entry";
    BodyWriter(out, kernel, options).write("done");
    out.text += "done:\n  ret void\n}\n";
  };
  write_version("full", *full);
  if (program.partial) write_version("partial", *program.partial);

  out.text += format(
      R"(define void @$(ptr noalias readonly dereferenceable($) align 16 %parameters, ptr %span, ptr noalias %scratch, ptr %unused) #0 {
entry:
$  br label %head
head:
  %x = phi i64 [%begin, %entry], [%next_x, %full]
  %next_x = add i64 %x, $
  %is_full = icmp sle i64 %next_x, %end
  br i1 %is_full, label %full, label %rest
full:
  call void @full($)
  br label %head
rest:
  %is_partial = icmp slt i64 %x, %end
  br i1 %is_partial, label %partial, label %done
partial:
  $
done:
  ret void
}
)",
      entry_name, parameter_bytes, span_loads(), program.grid_step, arguments,
      program.partial ? format("call void @partial($)\n  br label %done", arguments) : "unreachable");
  out.text += join(out.declarations, "", [](const std::string& declaration) { return declaration; });
  out.text +=
      R"(attributes #0 = { nounwind "min-legal-vector-width"="512" "prefer-vector-width"="512" "probe-stack"="inline-asm" })";
  std::size_t loops = 0;
  for_each_instruction(full->body, [&](const Instruction& loop) { loops += loop.op == Op::loop ? 1 : 0; });
  return {out.text + "\n", out.scratch_bytes, program.grid_step, loops > many_loops};
}

}  // namespace isokern::backends::cpu
