/* A library for Linux, preloaded into Wine, which lets nothing else replace Wine's signal handlers.
 *
 * Wine's OpenCL.dll loads Linux's PoCL, whose LLVM installs handlers that last for one signal. Wine ends each
 * running thread with SIGQUIT, so at exit the second such thread would kill the process. A Windows program
 * cannot put the handlers back itself, as Isokern does on Linux. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <signal.h>
#include <string.h>

static int is_wines(const struct sigaction* action) {
  Dl_info place;
  return dladdr((void*)action->sa_sigaction, &place) != 0 && strstr(place.dli_fname, "/ntdll.so") != NULL;
}

int sigaction(int number, const struct sigaction* wanted, struct sigaction* old) {
  static int (*next)(int, const struct sigaction*, struct sigaction*);
  if (next == NULL) next = dlsym(RTLD_NEXT, "sigaction");
  struct sigaction now;
  const int is_kept = wanted != NULL && next(number, NULL, &now) == 0 && is_wines(&now) && !is_wines(wanted);
  return next(number, is_kept ? NULL : wanted, old);
}
