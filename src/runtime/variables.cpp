#include "runtime/variables.hpp"

#include <algorithm>
#include <cstring>

#include "isokern/c/variables.h"
#include "platform/failure.hpp"
#include "platform/text.hpp"
#include "runtime/storage.hpp"

using namespace isokern;

std::shared_ptr<ik_array> runtime::variable_array(const ik_module& module, std::size_t index) {
  const std::lock_guard lock(module.arrays_mutex);
  module.arrays.resize(module.module.variables.size());
  if (module.arrays[index] != nullptr) return module.arrays[index];
  const ir::ModuleVariable& variable = module.module.variables[index];
  const auto storage = std::make_shared<Storage>(variable.size());
  if (!variable.initial.empty()) {
    std::memcpy(host_pointer(storage->make_valid(MemorySpace::host(), {}, true)), variable.initial.data(),
                variable.size());
    storage->note_write(MemorySpace::host());
  }
  return module.arrays[index] = std::make_shared<ik_array>(ik_array{storage, 0, variable.size()});
}

const char* ik_module_variable_name(const ik_module* module, size_t index) {
  return module != nullptr && index < module->module.variables.size()
             ? module->module.variables[index].name.c_str()
             : nullptr;
}

ik_status ik_module_find_variable(const ik_module* module, const char* name, ik_module_variable* description,
                                  ik_array** array) {
  return catching([&] {
    not_null(array, "the result");
    const std::vector<ir::ModuleVariable>& all = not_null(module, "the module")->module.variables;
    const auto found = std::ranges::find(all, not_null(name, "the name"), &ir::ModuleVariable::name);
    if (found == all.end()) {
      const std::string names =
          join(all, " ", [](const ir::ModuleVariable& other) { return '"' + other.name + '"'; });
      throw Failure(IK_ERROR_ARGUMENT,
                    format("the module has no variable \"$\"; it has $", name, all.empty() ? "none" : names));
    }
    *not_null(description, "the result") = {found->name.c_str(),
                                            static_cast<ik_type>(found->element),
                                            found->element_size,
                                            found->alignment,
                                            found->is_constant ? 1 : 0,
                                            found->length,
                                            found->initial.empty() ? nullptr : found->initial.data()};
    *array = new ik_array(*runtime::variable_array(*module, static_cast<std::size_t>(found - all.begin())));
  });
}
