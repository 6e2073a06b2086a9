/* In this copy of the headers, each C function calls its namesake in the isokern package. So a package with
 * `LinkingTo: isokern` links no library, on any system, and shares isokern's devices, memory and cache. */
#ifndef ISOKERN_R_FORWARD_H
#define ISOKERN_R_FORWARD_H

#if defined(ISOKERN_STATIC)
/* This is isokern itself. */
#define IK_FORWARD(name, arguments) ;
#elif !defined(__cplusplus) || __cplusplus < 202002L
#error "isokern's headers need C++20: put CXX_STD = CXX20 in src/Makevars"
#else

#include <stdexcept>
#include <string>

/* R's headers are not included, because their macros would depend on who includes what first. */
extern "C" {
struct SEXPREC;
SEXPREC* Rf_mkString(const char*);
SEXPREC* R_FindNamespace(SEXPREC*);
SEXPREC* R_ParseEvalString(const char*, SEXPREC*);
int Rf_asLogical(SEXPREC*);
void* (*R_GetCCallable(const char*, const char*))(void);
}

/* Each package must have its own, and g++'s shared ones would also keep it from being unloaded. */
#ifdef _WIN32
#define IK_R_LOCAL
#else
#define IK_R_LOCAL __attribute__((visibility("hidden")))
#endif

namespace isokern::r::linking {

/* Gives null for a name that it does not know. Any thread may call it. */
using Finder = void* (*)(const char* name);

template <class To, class From>
To* function_cast(From* function) {
  return reinterpret_cast<To*>(reinterpret_cast<void (*)()>(function));
}

/* `question` is R code. R_GetCCallable would jump out of C++ if the package were not loaded. */
IK_R_LOCAL inline Finder finder_if(const char* question) {
  if (Rf_asLogical(R_ParseEvalString(question, R_FindNamespace(Rf_mkString("base")))) != 1) return nullptr;
  return function_cast<void*(const char*)>(R_GetCCallable("isokern", "find_function"));
}

/* R loads a library on its own thread, and after the package's imports. So no other thread need ask R. */
IK_R_LOCAL inline Finder finder = finder_if("isNamespaceLoaded('isokern')");

template <class Function>
IK_R_LOCAL Function* find(const char* name) {
  if (finder == nullptr) finder = finder_if("requireNamespace('isokern', quietly = TRUE)");
  if (finder == nullptr) throw std::runtime_error("the isokern package cannot be loaded");
  void* const found = finder(name);
  if (found == nullptr) throw std::runtime_error(std::string(name) + " needs a newer isokern package");
  return reinterpret_cast<Function*>(found);
}

}  // namespace isokern::r::linking

#undef IK_API
#define IK_API IK_R_LOCAL inline
#define IK_FORWARD(name, arguments)                                                  \
  {                                                                                  \
    static auto* const forwarded = isokern::r::linking::find<decltype(name)>(#name); \
    return forwarded arguments;                                                      \
  }

#endif
#endif
