// What only a caller of the C functions can get wrong.
#include "algorithms/data.hpp"

namespace {

testing::AssertionResult is_refused(ik_status status, const std::string& cause) {
  if (status == IK_ERROR_ARGUMENT && std::string(ik_last_error()).find(cause) != std::string::npos)
    return testing::AssertionSuccess();
  return testing::AssertionFailure() << "status " << status << ": " << ik_last_error();
}

TEST(CApi, RefusesBadLayoutsAndShapes) {
  const Ints x(4);
  ik_expression* made = nullptr;
  const auto of_array = [&](std::uint32_t size, std::vector<ik_field> fields, ik_shape shape) {
    const ik_layout layout{size, static_cast<std::uint32_t>(fields.size()), fields.data()};
    return ik_expression_of_array(x.handle(), &layout, &shape, nullptr, &made);
  };
  EXPECT_TRUE(is_refused(of_array(4, {{IK_I32, 0}}, {1, {5}}), "16 bytes does not have the shape (5)"));
  EXPECT_TRUE(is_refused(of_array(4, {{IK_I32, 0}}, {4, {}}), "the limit is 3"));
  EXPECT_TRUE(is_refused(of_array(4, {{IK_I32, 0}}, {2, {1ULL << 32, 1ULL << 32}}), "2^63 elements"));
  EXPECT_TRUE(is_refused(of_array(4, {}, {1, {4}}), "the limits are 1 and 256"));
  EXPECT_TRUE(is_refused(of_array(8, {{IK_PTR, 0}}, {1, {2}}), "is no number"));
  for (const ik_field second : {ik_field{IK_I32, 2}, {IK_I32, 8}, {IK_U8, 3}})
    EXPECT_TRUE(is_refused(of_array(8, {{IK_I32, 0}, second}, {1, {2}}),
                           "misaligned, overlaps another, or is outside"));
  EXPECT_EQ(made, nullptr);
}

TEST(CApi, RefusesBadOperationsAndFunctions) {
  const ik::Expression<float> x = Floats(4);
  const std::array operands{x.handle(), x.handle()};
  ik_expression* made = nullptr;
  const auto apply = [&](const char* name, std::size_t count) {
    return ik_expression_apply(name, IK_F32, operands.data(), count, nullptr, &made);
  };
  EXPECT_TRUE(is_refused(apply("store", 2), "no operation `store`"));
  EXPECT_TRUE(is_refused(apply("add", 1), "takes 2 operands"));
  EXPECT_TRUE(is_refused(apply("xor", 2), "does not take f32"));

  ik_array* result = nullptr;
  const auto reduce = [&](const ik_expression* input, int axis, ik_operator combine) {
    return ik_reduce(input, axis, &combine, nullptr, nullptr, &result);
  };
  EXPECT_TRUE(is_refused(reduce(nullptr, 0, {"add", nullptr}), "the expression is null"));
  EXPECT_TRUE(is_refused(reduce(x.handle(), 1, {"add", nullptr}), "the shape (4) has no axis 1"));
  EXPECT_TRUE(is_refused(reduce(x.handle(), 0, {"sub", nullptr}), "`sub` cannot combine"));
  EXPECT_TRUE(is_refused(reduce(x.handle(), 0, {nullptr, nullptr}), "either an operation or a function"));
  const auto halve = ik::Module::parse(
      "isokern module 1\nfunction \"f\" f32\n parameter %x:f32\n return %x\nend\nend module\n");
  EXPECT_TRUE(is_refused(reduce(x.handle(), 0, {nullptr, halve.handle()}),
                         "is (f32) -> (f32), and (f32, f32) -> (f32) is needed"));
  EXPECT_TRUE(is_refused(ik_fft(x.handle(), 0, nullptr, &result), "needs complex numbers, not f32"));
  EXPECT_TRUE(is_refused(ik_sort(x.handle(), x.handle(), nullptr, 0, nullptr, &result, nullptr),
                         "the result is null"));
  EXPECT_EQ(result, nullptr);
}

}  // namespace
