// Several devices, and arrays larger than a device's memory. isokern/mpi.hpp adds several machines.
#pragma once

#include "isokern/isokern.hpp"
#include "isokern/scaling/sharded_reduce.hpp"
#include "isokern/scaling/split_kernel.hpp"
