#pragma once

#include <isokern/isokern.hpp>

namespace bench::triad {

namespace ik = isokern;

inline void kernel(ik::View<float> a, ik::View<const float> b, ik::View<const float> c,
                   ik::Value<float> scale) {
  auto i = ik::index();
  a[i] = b[i] + scale * c[i];
}

}  // namespace bench::triad
