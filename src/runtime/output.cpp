#include "runtime/output.hpp"

#include <cstdio>
#include <mutex>

#include "ir/print_arguments.hpp"
#include "platform/text.hpp"

using namespace isokern;

namespace {

struct Output {
  std::mutex mutex;
  ik_sink sink = nullptr;
  void* context = nullptr;
};

}  // namespace

void runtime::write_output(std::string_view text) {
  if (text.empty()) return;
  auto& output = immortal<Output>();
  const std::lock_guard lock(output.mutex);
  if (output.sink != nullptr) return output.sink(output.context, text.data(), text.size());
  // As with printf, a closed or full output does not fail the caller.
  static_cast<void>(std::fwrite(text.data(), 1, text.size(), stdout));
  static_cast<void>(std::fflush(stdout));
}

void ik_set_print_sink(ik_sink sink, void* context) {
  auto& output = immortal<Output>();
  const std::lock_guard lock(output.mutex);
  output.sink = sink;
  output.context = context;
}

ik_status ik_print(const char* pattern, const ik_print_argument* arguments, size_t count,
                   const ik_position* position) {
  return catching([&] {
    const ir::PrintArguments given(arguments, count);
    const std::string fault = ir::pattern_fault(not_null(pattern, "the format"), given.types);
    if (fault.empty()) return runtime::write_output(ir::fill_in(pattern, given.all));
    const bool known = position != nullptr && position->file != nullptr;
    throw Failure(IK_ERROR_ARGUMENT,
                  format("$the host $", known ? format("$:$: ", position->file, position->line) : "", fault));
  });
}
