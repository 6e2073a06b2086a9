// A libOpenCL.so.1 in front of the real one. It counts the objects that are alive, and can fail any one call.
#include <dlfcn.h>

#include <string_view>
#include <tuple>
#include <utility>

#include "backends/opencl/loader.hpp"

using namespace isokern::backends::opencl;

namespace {

std::uint64_t calls_to_failure = 0;
int failure = 0, objects = 0;

void* real(const char* name) {
  static void* const library = dlopen(REAL_LOADER, RTLD_NOW | RTLD_LOCAL);
  return dlsym(library, name);
}

template <class Result, class... Arguments>
Result forward(const char* name, Arguments... arguments) {
  const auto function = reinterpret_cast<Result (*)(Arguments...)>(real(name));
  const bool fails = calls_to_failure != 0 && --calls_to_failure == 0;
  if constexpr (std::is_pointer_v<Result>) {
    if (fails) *std::get<sizeof...(Arguments) - 1>(std::tuple(arguments...)) = failure;
    Handle made = fails ? nullptr : function(arguments...);
    objects += made != nullptr ? 1 : 0;
    return made;
  } else {
    // No caller could do more than ask for a release, so it happens either way.
    const bool releases = std::string_view(name).starts_with("clRelease");
    objects -= releases ? 1 : 0;
    const int result = releases || !fails ? function(arguments...) : 0;
    return fails ? failure : result;
  }
}

template <class Result, class... Arguments>
auto forwarder(Result (*)(Arguments...), auto name) -> Result (*)(Arguments...) {
  return [](Arguments... arguments) { return forward<Result>(decltype(name)()(), arguments...); };
}

}  // namespace

extern "C" {

// Gives how many calls were still to go. 0 fails none.
std::uint64_t fail_opencl_call(std::uint64_t number, int result) {
  failure = result;
  return std::exchange(calls_to_failure, number);
}

int live_opencl_objects() { return objects; }

// dlsym asks each of these for its address, so the table of functions is all that has to be written.
#define ISOKERN_ROW(result, function, ...)                                         \
  decltype(Driver::function) resolve##function() {                                 \
    return forwarder(decltype(Driver::function)(), [] { return "cl" #function; }); \
  }                                                                                \
  __attribute__((ifunc("resolve" #function))) result cl##function(__VA_ARGS__);
ISOKERN_OPENCL_FUNCTIONS(ISOKERN_ROW)
}
