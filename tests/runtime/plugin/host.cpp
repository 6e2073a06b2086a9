// Loads and unloads a plugin twice. It does not link Isokern, so nothing here keeps that loaded.
#include <cstdio>

#ifdef _WIN32
#include <windows.h>

namespace {
HMODULE load(const char* path) { return LoadLibraryA(path); }
void* find(HMODULE plugin, const char* name) { return reinterpret_cast<void*>(GetProcAddress(plugin, name)); }
void unload(HMODULE plugin) { FreeLibrary(plugin); }
bool is_loaded(const char* path) { return GetModuleHandleA(path) != nullptr; }
}  // namespace
#else
#include <dlfcn.h>

namespace {
void* load(const char* path) { return dlopen(path, RTLD_NOW); }
void* find(void* plugin, const char* name) { return dlsym(plugin, name); }
void unload(void* plugin) { dlclose(plugin); }
bool is_loaded(const char* path) { return dlopen(path, RTLD_NOW | RTLD_NOLOAD) != nullptr; }
}  // namespace
#endif

int main(int /*argc*/, char** argv) {
  for (int round = 0; round < 2; ++round) {
    auto* const plugin = load(argv[1]);
    if (plugin == nullptr) return 1;
    reinterpret_cast<void (*)()>(find(plugin, "compute"))();
    std::fflush(stdout);
    unload(plugin);
    if (!is_loaded(argv[1])) std::puts("unloaded");
  }
}
