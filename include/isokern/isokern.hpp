// The whole C++ API.
#pragma once

#include "isokern/array.hpp"
#include "isokern/device.hpp"
#include "isokern/kernel.hpp"
#include "isokern/lang/atomic.hpp"
#include "isokern/lang/group.hpp"
#include "isokern/lang/warp.hpp"
#include "isokern/math.hpp"
#include "isokern/module.hpp"
#include "isokern/queue.hpp"
