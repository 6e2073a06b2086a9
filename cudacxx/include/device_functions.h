// Programs include this by name. What it has in CUDA comes with cuda_runtime.h.
#pragma once

#include "cuda_runtime.h"
