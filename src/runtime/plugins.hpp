// Finds the back ends: those that are linked in, and those in the folders of ISOKERN_PLUGIN_PATH.
#pragma once

#include <string>
#include <vector>

#include "isokern/c/plugin.h"

namespace isokern::runtime {

struct Backends {
  struct Rejected {
    std::string name, reason;
  };

  // In order of preference. Members that an older table lacks are null.
  std::vector<ik_backend> tables;
  std::vector<Rejected> rejected;
};

Backends find_backends();

}  // namespace isokern::runtime
