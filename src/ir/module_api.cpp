// The ik_module_ half of build.h.
#include "ir/module_handle.hpp"
#include "ir/parse.hpp"
#include "ir/print.hpp"
#include "platform/failure.hpp"
#include "platform/files.hpp"

using namespace isokern;

ik_status ik_module_parse(const char* text, size_t size, const char* origin, ik_module** module) {
  return catching([&] {
    not_null(module, "the result");
    *module = new ik_module{
        ir::parse({size == 0 ? "" : not_null(text, "the text"), size}, not_null(origin, "the origin"))};
  });
}

ik_status ik_module_load(const char* path, ik_module** module) {
  return catching([&] {
    const std::string text =
        platform::read_file(platform::path_from_utf8(not_null(path, "the path")), ir::limits::text_bytes);
    rethrow(ik_module_parse(text.data(), text.size(), path, module));
  });
}

ik_status ik_module_save(const ik_module* module, const char* path) {
  return catching([&] {
    platform::save_file(platform::path_from_utf8(not_null(path, "the path")),
                        ir::print(not_null(module, "the module")->module));
  });
}

ik_status ik_module_text(const ik_module* module, ik_sink sink, void* context) {
  return catching([&] {
    const std::string text = ir::print(not_null(module, "the module")->module);
    not_null(sink, "the sink")(context, text.data(), text.size());
  });
}

const char* ik_module_kernel_name(const ik_module* module, size_t index) {
  if (module == nullptr) return nullptr;
  for (const ir::Function& function : module->module.functions) {
    if (function.is_kernel && index-- == 0) return function.name.c_str();
  }
  return nullptr;
}

const char* ik_module_note(const ik_module* module, size_t note, size_t field) {
  if (module == nullptr || note >= module->module.notes.size()) return nullptr;
  const std::vector<std::string>& fields = module->module.notes[note];
  return field < fields.size() ? fields[field].c_str() : nullptr;
}

void ik_module_release(ik_module* module) { delete module; }
