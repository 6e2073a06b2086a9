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

}  // namespace

Emitted emit(const passes::VectorProgram& program, const EmitOptions& options) {
  const std::optional<Function>& full = program.full;
  if (!full) internal_error("a kernel has no code for full vectors");
  FunctionText out;
  out.text = data_definitions(program.module) +
             format(
                 "define void @$(ptr noalias readonly dereferenceable($) align 16 %parameters, ptr %span, "
                 "ptr noalias %scratch, ptr %unused) #0 {\nentry:\n$",
                 entry_name, ParameterLayout(*full).size, span_loads());
  out.text += format(R"(  br label %head
head:
  %x = phi i64 [%begin, %entry], [%next_x, %latch]
  %next_x = add i64 %x, $
  %is_full = icmp sle i64 %next_x, %end
  br i1 %is_full, label %full, label %rest
latch:
  br label %head
rest:
  %is_partial = icmp slt i64 %x, %end
  br i1 %is_partial, label %partial, label %done
done:
  ret void
)",
                     program.grid_step);

  const auto write_version = [&](const char* block, const Function& kernel, const char* next) {
    out.text += format("$:\n", block);
    out.block = block;
    BodyWriter(out, kernel, options).write(next);
  };
  write_version("full", *full, "latch");
  if (program.partial) {
    write_version("partial", *program.partial, "done");
  } else {
    out.text += "partial:\n  unreachable\n";
  }

  out.text += "}\n" + join(out.declarations, "", [](const std::string& declaration) { return declaration; });
  out.text +=
      R"(attributes #0 = { nounwind "min-legal-vector-width"="512" "prefer-vector-width"="512" "probe-stack"="inline-asm" })";
  return {out.text + "\n", out.scratch_bytes, program.grid_step};
}

}  // namespace isokern::backends::cpu
