#include <unistd.h>

#include <cstdlib>
#include <map>

#include "runtime/guest/scenario.hpp"

namespace {

auto& scenarios() {
  static std::map<std::string, void (*)()> all;
  return all;
}

}  // namespace

Scenario::Scenario(const char* name, void (*body)()) { scenarios()[name] = body; }

std::string setting(const char* name, const char* otherwise) {
  const char* value = std::getenv(name);
  return value == nullptr ? otherwise : value;
}

int main(int argc, char** argv) {
#ifndef _WIN32
  alarm(300);  // a hang fails one test, and leaves no process behind
#endif
  try {
    scenarios().at(argc == 2 ? argv[1] : "")();
    return 0;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
