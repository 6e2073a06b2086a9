#include "cudacxx/bridge.hpp"

#include <gtest/gtest.h>

#include "isokern/device.hpp"
#include "support/guarded_page.hpp"

namespace cuda_test {
namespace {

struct EndOfTest {};

class Test : public testing::Test {
 public:
  explicit Test(void (*body)()) : body_(body) {}

  void TestBody() override {
    try {
      body_();
    } catch (const EndOfTest&) {
      return;  // the result is already recorded
    }
  }

 private:
  void (*body_)();
};

}  // namespace

bool add(const char* suite, const char* name, const char* file, int line, void (*body)()) {
  return testing::RegisterTest(suite, name, nullptr, nullptr, file, line,
                               [body]() -> testing::Test* { return new Test(body); }) != nullptr;
}

void fail(const char* file, int line, const std::string& message) {
  ADD_FAILURE_AT(file, line) << message;
  throw EndOfTest{};
}

void fail_with_last_error(const char* file, int line, const std::string& message) {
  fail(file, line, message + "\nIsokern's last error: " + ik_last_error());
}

void skip(const std::string& reason) {
  [&] { GTEST_SKIP() << reason; }();
  throw EndOfTest{};
}

}  // namespace cuda_test

char* end_of_guarded_page() {
  static const GuardedPage page;
  return page.end();
}

std::string device_backend() { return isokern::default_device().backend(); }
