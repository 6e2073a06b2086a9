#pragma once

#include "driver/options.hpp"

namespace isokern::cudacxx {

// Makes every output that the options ask for, or throws and makes none.
void build(const Options& options);

}  // namespace isokern::cudacxx
