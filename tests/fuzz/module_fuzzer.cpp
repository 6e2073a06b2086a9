// Any text is refused, or is a module that prints and that each back end lowers.
#include <cstdio>
#include <cstdlib>
#include <string>

#include "isokern/c/runtime.h"

namespace {

void append(void* text, const char* bytes, size_t size) {
  static_cast<std::string*>(text)->append(bytes, size);
}

bool succeeds(ik_status status) {
  if (status != IK_ERROR_INTERNAL) return status == IK_OK;
  std::puts(ik_last_error());
  std::abort();
}

void lower(const ik_module* module, const char* name) {
  ik_kernel* kernel = nullptr;
  if (!succeeds(ik_kernel_create(module, name, &kernel))) return;
  for (const char* backend : {"cuda", "opencl", "cpu", "interp"}) {
    std::string code;
    succeeds(ik_kernel_show(kernel, backend, append, &code));
  }
  ik_kernel_release(kernel);
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, size_t size) {
  ik_module *module = nullptr, *again = nullptr;
  if (!succeeds(ik_module_parse(bytes, size, "input", &module))) return 0;
  std::string text;
  succeeds(ik_module_text(module, append, &text));
  if (!succeeds(ik_module_parse(text.data(), text.size(), "printed", &again))) {
    std::puts(ik_last_error());
    std::abort();
  }
  for (size_t i = 0; const char* name = ik_module_kernel_name(module, i); ++i) lower(module, name);
  ik_module_release(again);
  ik_module_release(module);
  return 0;
}
