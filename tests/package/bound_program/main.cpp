// Uses the header that `isokern bind` writes of kernels.cu. Gives the number of the first check that fails.
#include "kernels.hpp"

namespace ik = isokern;

int main() {
  using kernels::Phase;
  ik::Array<kernels::Particle> particles(3);
  const kernels::Particle model{.tag = 7,
                                .position = {1, 2, 3, 4},
                                .phase = Phase::solid,
                                .neighbours = {{}, {0, 0, 5}},
                                .alive = true};
  kernels::gravity().write()[1] = 10;
  kernels::physics_step(ik::groups(1, 32), particles, model, 3, Phase::concept_);
  const kernels::Particle last = particles.read()[2];
  if (last.position.w != 64 || last.phase != Phase::concept_ || last.neighbours[1][2] != 12 || !last.alive)
    return 1;

  const ik::Array<float, 2> table(std::vector<float>{1, 2, 3, 4}, {2, 2});
  ik::Array<float> totals(2);
  kernels::sum_float(ik::groups(1, 1), table, 4, totals.slice(1, 2));
  if (totals.to_vector() != std::vector<float>{0, 10}) return 2;
  ik::Array<std::int64_t> large(1);
  kernels::sum_long(ik::groups(1, 1), ik::Array<std::int64_t>{std::int64_t{1} << 40, 1}, 2, large);
  if (large.read()[0] != (std::int64_t{1} << 40) + 1) return 3;

  kernels::Flags flags{};
  flags.whole = 100;
  kernels::weigh(ik::groups(1, 1), ik::Array<kernels::Packed>{{'a', 1.5}, {'b', 2.5}}, flags, true, totals);
  const kernels::Packed heaviest = kernels::heaviest().read()[0];
  if (heaviest.letter != 'b' || heaviest.weight != 102.5) return 4;

  kernels::odd_Shadowing odd{};
  odd.Tagged_tag = 1;
  odd.tag = 7;
  odd.small_step = std::bit_cast<ik::Half>(std::uint16_t{0x3800});  // a half
  kernels::unshadow_minus_1(ik::groups(1, 1), odd, totals);
  kernels::unshadow_1(ik::groups(1, 1), odd, totals.slice(1, 2));
  if (totals.to_vector() != std::vector<float>{-7.5, 7.5}) return 5;
  static_assert(alignof(decltype(odd.turn)) == 4 && Phase::CHAR_WIDTH_ < Phase::ERROR_);
  static_assert(sizeof odd.unnamed_4 == 7, "the rest of the union is no padding");

  // What the kernel may write cannot be const, and elements must match.
  using Floats = ik::Array<float>;
  using Sum = decltype(&kernels::sum_float);
  static_assert(std::is_invocable_v<Sum, ik::Grid, const Floats&, int, Floats&>);
  static_assert(!std::is_invocable_v<Sum, ik::Grid, Floats&, int, const Floats&>);
  static_assert(!std::is_invocable_v<Sum, ik::Grid, ik::Array<int>&, int, Floats&>);
  return 0;
}
