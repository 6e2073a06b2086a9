// One sum for each group: a tree in shared memory, whose last five levels are shuffles within a warp.
#pragma once

#include <isokern/isokern.hpp>

namespace examples::reduction {

namespace ik = isokern;

constexpr int group_size = 256, values_per_item = 8;
constexpr int values_per_group = group_size * values_per_item;

// The values come in whole groups.
inline void sum_groups(ik::View<const float> values, ik::View<float> sums) {
  auto partial = ik::shared<float, group_size>();
  auto local = ik::local_index(), first = ik::group_index() * values_per_group + local;
  ik::Value<float> sum = values[first];
  for (int k = 1; k < values_per_item; ++k) sum += values[first + k * group_size];
  partial[local] = sum;
  ik::barrier();
  for (int half = group_size / 2; half >= ik::warp_size; half /= 2) {
    ik::when(local < half, [&] { partial[local] += partial[local + half]; });
    ik::barrier();
  }
  ik::when(local < ik::warp_size, [&] {
    ik::Value<float> total = partial[local];
    for (int half = ik::warp_size / 2; half > 0; half /= 2) total += ik::shuffle_down(total, half);
    ik::when(local == 0, [&] { sums[ik::group_index()] = total; });
  });
}

}  // namespace examples::reduction
