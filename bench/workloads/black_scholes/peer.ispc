#include "peers/variant.h"

#define Real float
#define PRICE IN_VARIANT(price_f32)
#include "workloads/black_scholes/formula.isph"
#undef Real
#undef PRICE

#define Real double
#define PRICE IN_VARIANT(price_f64)
#include "workloads/black_scholes/formula.isph"
