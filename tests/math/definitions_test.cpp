#include "math/definitions.hpp"

#include <gmock/gmock.h>

#include <string>

#include "isokern/lang/trace.hpp"
#include "isokern/math.hpp"

namespace isokern::math_test {
namespace {

using testing::HasSubstr;
using testing::Not;

// The text of a kernel that applies the library's definition of `operation`.
template <class T>
std::string traced(const char* operation) {
  const math::Definition definition = math::find_definition(operation, detail::type_of<T>());
  auto body = [&](View<T> x) {
    const std::array operands{x[0].current(), x[1].current(), x[2].current()};
    x[0] = Value<T>(detail::Computed{definition(operands.data())});
  };
  const auto module = detail::trace_kernel<View<T>>(body, "kernel", IK_FLOAT_EXACT, detail::here());
  std::string text;
  detail::check(ik_module_text(module.get(), detail::append_to_string, &text));
  return text;
}

TEST(MathDefinitions, FloatFunctionsNeedNoDoubles) {
#define NAME(function) #function,
  for (const char* operation : {ISOKERN_MATH_OF_ONE(NAME) ISOKERN_MATH_OF_TWO(NAME) "ldexp"}) {
    EXPECT_THAT(traced<float>(operation), Not(HasSubstr(":f64"))) << operation;
    EXPECT_THAT(traced<double>(operation), HasSubstr(":f64")) << operation;
  }
}

TEST(MathDefinitions, SoftwareFmaNeedsNoFma) {
  EXPECT_THAT(traced<float>("fma"), Not(HasSubstr(" fma ")));
  EXPECT_THAT(traced<double>("fma"), Not(HasSubstr(" fma ")));
  EXPECT_THAT(traced<double>("exp"), HasSubstr(" fma "));
}

TEST(MathDefinitions, OtherOperationsAndTypesHaveNone) {
  EXPECT_EQ(math::find_definition("add", IK_F32), nullptr);
  EXPECT_EQ(math::find_definition("exp", IK_I32), nullptr);
}

}  // namespace
}  // namespace isokern::math_test
