#include <numbers>

#include "vectors/both_sides.hpp"

namespace {

using V3 = ik::Vec3<float>;
using M3 = ik::Mat3<float>;
using M4 = ik::Mat4<float>;
using Q = ik::Quaternion<float>;

TEST(Vectors, HaveTheirArithmetic) {
  const auto mix = [](auto a, auto b, auto s) {
    a += ik::cross(a, b) * s;
    a *= 0.5;
    return -a * b + ik::max(a, b) / V3{1, 2, 4} - 2 * ik::abs(a);
  };
  EXPECT_TRUE(are_close(on_both_sides(mix, V3{1, 2, 3}, V3{4, 5, 6}, 2.0F), {9, -45.5, 7.5}, 0));
  const auto measure = [](auto v) {
    using Result = std::conditional_t<std::same_as<decltype(v), ik::Vec2<float>>, ik::Vec4<float>,
                                      Value<ik::Vec4<float>>>;
    return Result{ik::length(v), ik::normalize(v).x, ik::distance(v, -v),
                  ik::select(v == v * 1 && v != -v, v, -v).y};
  };
  EXPECT_TRUE(are_close(on_both_sides(measure, ik::Vec2<float>{3, 4}), {5, 0.6F, 10, 4}, 0));
  EXPECT_TRUE((on_both_sides([](auto v) { return ik::cast<ik::Vec2<int>>(v) / 2; },
                             ik::Vec2<float>{-7.9F, 1e20F}) == ik::Vec2<int>{-3, INT_MAX / 2}));
}

TEST(Vectors, OfBytesTakeWiderFactors) {
  using Bytes = ik::Vec2<std::uint8_t>;
  EXPECT_TRUE((on_both_sides([](auto v) { return v / 256 + v / 3; }, Bytes{200, 9}) == Bytes{66, 3}));
}

TEST(Vectors, AreUpdatedInAnArray) {
  ik::Array<V3> points{{1, 2, 3}, {4, 5, 6}};
  ik::Kernel([](View<V3> p, Value<V3> by) { p[ik::index()] += by; }).launch(2, points, V3{1, 1, 1});
  points *= ik::Array<float>{2, -1};
  EXPECT_TRUE((points.to_vector() == std::vector<V3>{{4, 6, 8}, {-5, -6, -7}}));
}

TEST(Matrices, MultiplyAndInvert) {
  const M3 m{{2, 1, 0}, {0, 3, 1}, {1, 0, 4}};
  EXPECT_TRUE(
      are_close(on_both_sides([](auto a, auto v) { return a * v; }, m, V3{1, 10, 100}), {12, 130, 401}, 0));
  EXPECT_TRUE(are_close(on_both_sides([](auto a) { return a * ik::transpose(a); }, m),
                        {{5, 3, 2}, {3, 10, 4}, {2, 4, 17}}, 0));
  EXPECT_TRUE(are_close(on_both_sides([](auto a) { return a * ik::inverse(a) * ik::determinant(a); }, m),
                        25 * M3::identity(), 1e-5F));

  const M4 n{{1, 2, 0, 5}, {3, 1, 4, 1}, {0, 2, 6, 3}, {7, 1, 2, 2}};
  EXPECT_EQ(ik::determinant(n), -20);
  EXPECT_TRUE(are_close(on_both_sides([](auto a) { return ik::inverse(a) * a; }, n), M4::identity(), 1e-5F));
}

TEST(Quaternions, Rotate) {
  const float quarter = std::numbers::pi_v<float> / 2;
  const Q about_z =
      on_both_sides([](auto axis, auto angle) { return ik::rotation(axis, angle); }, V3{0, 0, 1}, quarter);
  const Q about_x = ik::rotation(V3{1, 0, 0}, quarter);
  EXPECT_TRUE(are_close(ik::rotate(about_z, V3{1, 2, 3}), {-2, 1, 3}));
  const auto in_turn = [](auto a, auto b) {
    return ik::rotation_matrix(ik::normalize(a * b * 3)) * V3{1, 2, 3};
  };
  EXPECT_TRUE(are_close(on_both_sides(in_turn, about_x, about_z), {-2, -3, 1}));
  EXPECT_TRUE(are_close(ik::inverse(2 * about_x) * about_x, Q::identity() / 2));

  const auto between = [](auto a, auto b) { return ik::slerp(a, b, 0.25); };
  EXPECT_TRUE(
      are_close(on_both_sides(between, Q::identity(), -about_z), ik::rotation(V3{0, 0, 1}, quarter / 4)));
  EXPECT_TRUE(are_close(on_both_sides(between, about_z, about_z), about_z));
}

}  // namespace
