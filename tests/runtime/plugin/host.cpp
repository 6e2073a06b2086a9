// Loads and unloads a plugin twice. It does not link Isokern, so nothing here keeps that loaded.
#include <dlfcn.h>

#include <cstdio>

int main(int /*argc*/, char** argv) {
  for (int round = 0; round < 2; ++round) {
    void* plugin = dlopen(argv[1], RTLD_NOW);
    if (plugin == nullptr) {
      std::fputs(dlerror(), stderr);
      return 1;
    }
    reinterpret_cast<void (*)()>(dlsym(plugin, "compute"))();
    dlclose(plugin);
    if (dlopen(argv[1], RTLD_NOW | RTLD_NOLOAD) == nullptr) std::puts("unloaded");
  }
}
