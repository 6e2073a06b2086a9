// Every algorithm. Each has the name of its operation.
#pragma once

#include "math/arcs.hpp"
#include "math/digamma.hpp"
#include "math/erf.hpp"
#include "math/erfinv.hpp"
#include "math/exact.hpp"
#include "math/exp.hpp"
#include "math/exponentials.hpp"
#include "math/fma.hpp"
#include "math/gamma.hpp"
#include "math/gaussian.hpp"
#include "math/hyperbolic.hpp"
#include "math/log.hpp"
#include "math/logarithms.hpp"
#include "math/pow.hpp"
#include "math/roots.hpp"
#include "math/trigonometric.hpp"
