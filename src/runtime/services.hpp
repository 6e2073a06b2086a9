#pragma once

#include "isokern/c/plugin.h"

namespace isokern::runtime {

// What every back end is given.
const ik_services& services();

}  // namespace isokern::runtime
