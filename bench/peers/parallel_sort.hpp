// libstdc++'s parallel mode, which uses parts of libstdc++ that are deprecated.
#pragma once

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
#include <parallel/algorithm>
#pragma GCC diagnostic pop
