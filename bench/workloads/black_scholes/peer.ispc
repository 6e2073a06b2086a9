#include "peers/variant.h"

#define Real float
#define PRICE IN_VARIANT(price_f32)
#include "workloads/black_scholes/formula.isph"
