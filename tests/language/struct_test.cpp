#include "support/each.hpp"

namespace {

struct Tagged {
  int c[3];
  int id;
  bool operator==(const Tagged&) const = default;
};
ISOKERN_STRUCT(Tagged, c, id);

struct Padded {
  std::uint8_t first;
  double real;
  std::int16_t half;
  bool flag;
};
ISOKERN_STRUCT(Padded, first, real, half, flag);

struct Point {
  float x, y;
  bool operator==(const Point&) const = default;
};
ISOKERN_STRUCT(Point, x, y);

struct Path {
  std::array<Point, 3> points;
  Tagged tag;
  bool operator==(const Path&) const = default;
};
ISOKERN_STRUCT(Path, points, tag);

struct Long {
  std::int16_t samples[100];
};
ISOKERN_STRUCT(Long, samples);

TEST(Structs, AreCopiedByValue) {
  const ik::Kernel edit = [](View<Tagged> a) {
    auto t = a[0];
    t.c[1] = 50;
    a[1] = t;
    a[0].id = 8;
  };
  ik::Array<Tagged> a{{{4, 5, 6}, 7}, {}};
  edit.launch(1, a);
  EXPECT_THAT(a.to_vector(), testing::ElementsAre(Tagged{{4, 5, 6}, 8}, Tagged{{4, 50, 6}, 7}));
}

TEST(Structs, ArriveAsArgumentsAmongOthers) {
  const ik::Kernel receive = [](Value<std::uint8_t> byte, Value<Padded> padded, Value<float> real,
                                Value<std::int64_t> wide, Value<bool> flag, View<double> out) {
    int next = 0;
    const auto put = [&](const auto&... values) { ((out[next++] = values), ...); };
    put(byte, padded.first, padded.real, padded.half, padded.flag, real, wide, flag);
  };
  ik::Array<double> out(8);
  receive.launch(1, 201, Padded{250, 0.1, -300, true}, 2.5F, std::int64_t{1} << 40, true, out);
  EXPECT_THAT(out.to_vector(), testing::ElementsAre(201, 250, 0.1, -300, 1, 2.5, 0x1p40, 1));
}

TEST(Structs, ArgumentsTakeTracedIndices) {
  const ik::Kernel pick = [](Value<Path> path, View<float> out) {
    const auto i = ik::index();
    out[i] = path.points[i % 3].y + path.tag.c[i % 2];
  };
  ik::Array<float> out(wide_launch());
  pick.launch(out.size(), Path{{{{0, 1}, {0, 2}, {0, 3}}}, {{10, 20, 30}, 0}}, out);
  EXPECT_TRUE(repeats(out, {11, 22, 13, 21, 12, 23}));
}

template <class P>
P turned(const P& p) {
  return {-p.y, p.x};
}

TEST(Structs, ShareHelpersWithTheHost) {
  const auto function = []<class P>(P p) {
    P result = turned(p);
    ik::when(p.x > 2, [&] { result = turned(result); });
    return result;
  };
  const std::vector<Point> inputs{{1, 2}, {3, 4}, {0, 5}}, expected{{-2, 1}, {-3, -4}, {-5, 0}};
  EXPECT_TRUE(maps_to(function, inputs, expected));
  for (std::size_t i = 0; i < inputs.size(); ++i) EXPECT_EQ(function(inputs[i]), expected[i]);
}

TEST(Structs, NestedMembersAreStoredInPlace) {
  const ik::Kernel edit = [](View<Path> paths) {
    const auto i = ik::index();
    paths[i].points[i % 3].y += 0.5F;
    paths[i].points[0] = Point{9, 9};
    auto tag = paths.ref(i);
    tag.tag.c[i % 3]++;
    tag.tag.id = tag.tag.c[1];
  };
  ik::Array<Path> paths = repeated<Path>({{{{{1, 2}, {3, 4}, {5, 6}}}, {{10, 20, 30}, 0}}}, wide_launch());
  edit.launch(paths.size(), paths);
  EXPECT_TRUE(repeats<Path>(paths, {{{{{9, 9}, {3, 4}, {5, 6}}}, {{11, 20, 30}, 20}},
                                    {{{{9, 9}, {3, 4.5}, {5, 6}}}, {{10, 21, 30}, 21}},
                                    {{{{9, 9}, {3, 4}, {5, 6.5}}}, {{10, 20, 31}, 20}}}));
}

TEST(Structs, MembersOfElementsTakeAtomicsAndBindings) {
  const ik::Kernel edit = [](View<Tagged> counted, View<Point> points) {
    ik::atomic_add(counted[0].id, 2);
    auto& [x, y] = points[ik::index()];
    std::swap(x, y);
  };
  ik::Array<Tagged> counted(1);
  ik::Array<Point> points{{1, 2}, {3, 4}};
  edit.launch(2, counted, points);
  EXPECT_EQ(counted.read()[0].id, 4);
  EXPECT_THAT(points.to_vector(), testing::ElementsAre(Point{2, 1}, Point{4, 3}));
}

TEST(Structs, WritingOneMemberDoesNotReadTheArray) {
  const ik::Kernel mark = [](View<Long> out) { out[ik::index()].samples[7] = 1; };
  EXPECT_EQ(ik_kernel_parameter(mark.handle(), 0)->reads, 0);
  ik::Array<Long> out(3);
  mark.launch(3, out);
  EXPECT_EQ(out.read()[2].samples[7], 1);
  EXPECT_EQ(out.read()[2].samples[8], 0);
}

}  // namespace
