#include "peers/variant.h"

#define Real double
#define PRICE IN_VARIANT(price_f64)
#include "workloads/black_scholes/formula.isph"
