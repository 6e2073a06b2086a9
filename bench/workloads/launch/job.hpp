// A triad so small that its time is the cost of launching it.
#pragma once

#include "workloads/triad/job.hpp"

namespace bench::launch {

// A type of its own, so that it has peers of its own.
struct Job : triad::Job {};

}  // namespace bench::launch
