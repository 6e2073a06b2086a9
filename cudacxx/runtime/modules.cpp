#include "modules.hpp"

#include <map>

#include "isokern/c/variables.h"

using namespace isokern::cudart;

namespace {

// What Clang wraps around the embedded text.
struct Wrapper {
  int magic, version;
  const char* text;
};

struct Symbol {
  void** object;
  const char* name;
};

// One object on one device.
struct Module {
  std::unique_ptr<ik_module, decltype(&ik_module_release)> handle{nullptr, ik_module_release};
  std::map<const void*, std::shared_ptr<Kernel>> kernels;
  std::map<const void*, Variable> variables;
};

struct Registry {
  std::mutex mutex;
  // Several objects may hold one instance of a template. The first serves.
  std::multimap<const void*, Symbol> kernels, variables;
  std::map<std::pair<const Device*, void**>, Module> modules;
  // The variables of unloaded objects. Releasing them calls the driver, which an exit handler must not.
  std::multimap<const Device*, void*> orphans;
};

Registry& registry() { return immortal<Registry>(); }

const char* text_of(void** object) { return reinterpret_cast<const Wrapper*>(object)->text; }

const Symbol& symbol_at(const std::multimap<const void*, Symbol>& symbols, const void* address,
                        cudaError_t otherwise) {
  const auto found = symbols.lower_bound(address);
  require(found != symbols.end() && found->first == address, otherwise);
  return found->second;
}

Module& module_of(const Device& device, void** object) {
  Module& module = registry().modules[{&device, object}];
  if (module.handle != nullptr) return module;
  const std::string_view text = module_text(text_of(object));
  ik_module* parsed = nullptr;
  check(ik_module_parse(text.data(), text.size(), "embedded device code", &parsed));
  module.handle.reset(parsed);
  return module;
}

std::shared_ptr<Kernel> make_kernel(const Device& device, const Module& module, const Symbol& symbol) {
  auto kernel = std::make_shared<Kernel>();
  KernelNotes notes = notes_on(text_of(symbol.object), symbol.name);
  kernel->inner_pointers = std::move(notes.inner_pointers);
  kernel->most_threads = std::min(notes.most_threads, device.properties.maxThreadsPerBlock);
  ik_kernel* made = nullptr;
  check(ik_kernel_create(module.handle.get(), notes.name.c_str(), &made));
  kernel->handle.reset(made);

  std::vector<ik_parameter>& parameters = kernel->parameters;
  while (const ik_parameter_info* info = ik_kernel_parameter(made, parameters.size()))
    parameters.push_back(info->parameter);
  require(kernel->inner_pointers.size() <= parameters.size(), cudaErrorInvalidKernelImage);
  parameters.resize(parameters.size() - kernel->inner_pointers.size());
  for (const auto [parameter, offset] : kernel->inner_pointers) {
    require(parameter < parameters.size() && offset < parameters[parameter].size &&
                sizeof(void*) <= parameters[parameter].size - offset,
            cudaErrorInvalidKernelImage, "a pointer is said to lie outside its argument");
  }

  std::int32_t uses_dynamic = 0;
  check(ik_kernel_shared_memory(made, &kernel->static_shared_bytes, &uses_dynamic));
  kernel->uses_dynamic_shared = uses_dynamic != 0;
  const std::uint64_t usual = device.properties.sharedMemPerBlock;
  kernel->most_dynamic_shared_bytes = static_cast<int>(usual - std::min(usual, kernel->static_shared_bytes));
  return kernel;
}

template <class Doomed>
void drop_modules(Doomed is_doomed) {
  std::erase_if(registry().modules, [&](const auto& entry) {
    if (!is_doomed(entry.first.first, entry.first.second)) return false;
    for (const auto& variable : entry.second.variables)
      registry().orphans.emplace(entry.first.first, variable.second.address);
    return true;
  });
}

void release_orphans(Device& device) {
  while (const auto orphan = registry().orphans.extract(&device))
    device.check(ik_memory_release(orphan.mapped()));
}

}  // namespace

namespace isokern::cudart {

std::shared_ptr<Kernel> find_kernel(Device& device, const void* entry) {
  const std::lock_guard lock(registry().mutex);
  const Symbol& symbol = symbol_at(registry().kernels, entry, cudaErrorInvalidDeviceFunction);
  Module& module = module_of(device, symbol.object);
  std::shared_ptr<Kernel>& kernel = module.kernels[entry];
  if (kernel == nullptr) kernel = make_kernel(device, module, symbol);
  return kernel;
}

Variable find_variable(Device& device, const void* symbol) {
  const std::lock_guard lock(registry().mutex);
  release_orphans(device);
  const Symbol& found = symbol_at(registry().variables, symbol, cudaErrorInvalidSymbol);
  Module& module = module_of(device, found.object);
  if (const auto known = module.variables.find(symbol); known != module.variables.end()) return known->second;

  ik_module_variable description{};
  ik_array* array = nullptr;
  if (ik_module_find_variable(module.handle.get(), found.name, &description, &array) != IK_OK)
    throw Error(cudaErrorInvalidSymbol, ik_last_error());
  const std::unique_ptr<ik_array, decltype(&ik_array_release)> owned(array, ik_array_release);
  Variable variable{nullptr, description.length * description.element_size};
  device.check(ik_memory_of_array(device.handle, array, &variable.address));
  return module.variables[symbol] = variable;
}

void unload_modules(Device& device) {
  const std::lock_guard lock(registry().mutex);
  drop_modules([&](const Device* user, void**) { return user == &device; });
  release_orphans(device);
}

}  // namespace isokern::cudart

// The handle of an object is the address of its wrapper.
void** isokern___cudaRegisterFatBinary(const void* wrapper) {
  return static_cast<void**>(const_cast<void*>(wrapper));
}

void isokern___cudaRegisterFatBinaryEnd(void** /*object*/) {}

int isokern___cudaRegisterFunction(void** object, const void* entry, const char*, const char* name, int,
                                   void*, void*, void*, void*, int*) {
  return api([&] {
    const std::lock_guard lock(registry().mutex);
    registry().kernels.emplace(entry, Symbol{object, name});
  });
}

void isokern___cudaRegisterVar(void** object, const void* symbol, const char*, const char* name, int, size_t,
                               int, int) {
  api([&] {
    const std::lock_guard lock(registry().mutex);
    registry().variables.emplace(symbol, Symbol{object, name});
  });
}

void isokern___cudaUnregisterFatBinary(void** object) {
  api([&] {
    const std::lock_guard lock(registry().mutex);
    for (auto* symbols : {&registry().kernels, &registry().variables})
      std::erase_if(*symbols, [&](const auto& entry) { return entry.second.object == object; });
    drop_modules([&](const Device*, void** owner) { return owner == object; });
  });
}
