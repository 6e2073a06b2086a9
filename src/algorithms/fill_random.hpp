#pragma once

#include "algorithms/elements.hpp"
#include "isokern/c/random.h"

namespace isokern::algorithms {

// The bits of a distribution's two parameters, in its type.
using RandomParameters = std::array<std::uint64_t, 2>;

void fill_random(const ik_array& array, const ik_distribution& distribution,
                 const RandomParameters& parameters, const ik_draws& draws);

}  // namespace isokern::algorithms
