#pragma once

#include <isokern/isokern.hpp>

#include "workloads/stencil/job.hpp"

namespace bench::stencil {

namespace ik = isokern;

inline void kernel(ik::View<const float, 2> in, ik::View<float, 2> out) {
  const auto place = ik::index<2>();
  const auto &y = place[0], &x = place[1];
  ik::when(y > 0 && y < in.extent(0) - 1 && x > 0 && x < in.extent(1) - 1, [&] {
    out(y, x) = own_weight * in(y, x) +
                neighbour_weight * (in(y - 1, x) + in(y + 1, x) + in(y, x - 1) + in(y, x + 1));
  });
}

}  // namespace bench::stencil
