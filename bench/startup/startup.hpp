#pragma once

#include <string>

#include "harness/options.hpp"
#include "harness/report.hpp"

namespace bench {

// What only a new process shows: the time of a first launch, cold and from the disk cache, and peak memory.
void measure_startup(const std::string& device, const Options& options, Report& report);

}  // namespace bench
