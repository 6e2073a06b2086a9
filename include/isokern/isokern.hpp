// The whole C++ API.
#pragma once

#include "isokern/array.hpp"
#include "isokern/device.hpp"
#include "isokern/kernel.hpp"
#include "isokern/math.hpp"
#include "isokern/module.hpp"
