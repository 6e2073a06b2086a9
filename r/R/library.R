# Functions that are written in the kernels' own R. Their arguments are doubles, and not NaN unless it says so. A name
# that starts with a dot is an operation of the IR.

# Inlines one, and makes its result NA or NaN where an argument is.
call_library <- function(ctx, name, arguments, sees_nan = FALSE) {
  is_flag <- names(arguments) %in% c("log", "log.p", "lower.tail")
  flags <- lapply(arguments[is_flag], function(flag) {
    fault_if(ctx, any_of(missing_flags(ctx, flag)), "an option must be TRUE or FALSE, and not NA")
    if (is_constant(flag)) constant(isTRUE(as.logical(flag$constant))) else scalar("logical", bool_id(flag))
  })
  given <- arguments[!is_flag]
  are_nan <- lapply(given, function(x) if (!sees_nan) any_of(missing_flags(ctx, x)))
  is_nan <- any_of(unlist(are_nan))
  numbers <- Map(given, are_nan, f = function(x, is_nan) {
    if (is_constant(x) && !is.na(x$constant)) return(constant(as.double(x$constant)))
    # A NaN would take its neighbours down the slow paths with it.
    real(ctx, choose_if(is_nan, ctx$real, ir_constant(ctx$real, 1), real_id(ctx, x)))
  })
  was_in_library <- ctx$is_in_library
  ctx$is_in_library <- TRUE
  definition <- get(name, topenv())
  result <- inline(ctx, list(definition = definition, scope = topenv()), c(numbers, flags))
  ctx$is_in_library <- was_in_library
  real(
    ctx, choose_if(is_nan, ctx$real, ir_constant(ctx$real, NaN), real_id(ctx, result)),
    unlist(lapply(given, `[[`, "na"))
  )
}

# Gives a function that only the compiler can call.
operation_named <- function(name) structure(function(...) stop("only a kernel can use this"), operation = name)
.fma <- operation_named("fma")
.fmod <- operation_named("fmod")
.pow <- operation_named("pow")
.rint <- operation_named("rint")
.tgamma <- operation_named("tgamma")
.digamma <- operation_named("digamma")
.is_single <- operation_named("is_single")
.normal_pdf <- operation_named("normal_pdf")
.normal_log_pdf <- operation_named("normal_log_pdf")
.normal_cdf <- operation_named("normal_cdf")
.normal_log_cdf <- operation_named("normal_log_cdf")
.normal_quantile <- operation_named("normal_quantile")

# This one sees NaN. R differs from C at the zeros and the infinities.
library_power <- function(x, y) {
  if (y == 2) return(x * x)
  if (x < 0 && (abs(y) == Inf || x == -Inf && y != floor(y))) NaN else .pow(x + 0, y) + if (x == -Inf) 0 else -0
}

library_modulo <- function(x, y) {
  quotient <- floor(x / y)
  rest <- if (abs(quotient) < 2^23 && abs(y) < Inf) .fma(-quotient, y, x) else .fmod(x, y)
  rest <- ifelse(rest != 0 & (rest < 0) != (y < 0), rest + y, rest + 0)
  # A tiny rest of the other sign has rounded to the divisor.
  rest <- ifelse(rest == y & abs(y) <= 2^52, 0, rest)
  # Only under a huge divisor does a zero keep its sign.
  ifelse(x == 0 & abs(y) > 2^52, x, rest)
}

library_quotient <- function(x, y) {
  quotient <- floor(x / y)
  # The division may have rounded up to a whole number.
  rest <- ifelse(abs(y) == Inf, x, .fma(-quotient, y, x))
  ifelse(abs(quotient) <= 2^52 & rest != 0 & (rest < 0) != (y < 0), quotient - 1, quotient + 0)
}

library_sign <- function(x) (x > 0) - (x < 0)

library_log <- function(x, base) if (base == 10) log10(x) else if (base == 2) log2(x) else log(x) / log(base)

# The nearer of the two doubles that have so many digits, as since R 4.0.
library_round <- function(x, digits) {
  digits <- floor(digits + 0.5)
  size <- abs(x)
  if (digits == 0) return(.rint(x))
  if (size == Inf || size == 0 || digits + (floor(log2(size)) + 0.5) * log10(2) > 15) return(x)
  if (digits < -308) return(0)
  scale <- 10^min(digits, 308)
  extra <- 10^(digits - min(digits, 308))
  below <- floor(size * scale * extra)
  low <- below / scale / extra
  high <- ceiling(size * scale * extra) / scale / extra
  sign(x) * if (size - low < high - size || size - low == high - size && below %% 2 == 0) low else high
}

library_gamma <- function(x) if (x == 0) NaN else .tgamma(x)

library_factorial <- function(x) gamma(x + 1)

library_lfactorial <- function(x) lgamma(x + 1)

library_digamma <- function(x) if (x == 0) NaN else .digamma(x)

library_sinpi <- function(x) {
  turn <- x - 2 * .rint(x / 2)
  sin(pi * if (turn > 0.5) 1 - turn else if (turn < -0.5) -1 - turn else turn) + 0
}

library_cospi <- function(x) sin(pi * (0.5 - abs(x - 2 * .rint(x / 2))))

library_lbeta <- function(a, b) {
  small <- min(a, b)
  large <- max(a, b)
  if (small < 0) return(NaN)
  if (small == 0) return(Inf)
  if (large == Inf) return(-Inf)
  if (large <= 15) return(lgamma(small) + lgamma(large) - lgamma(small + large))
  # Stirling's form of lgamma(large) - lgamma(small + large), which would cancel.
  lgamma(small) + stirling_error(large) - stirling_error(small + large) + small - small * log(small + large) -
    (large - 0.5) * log1p(small / large)
}

library_beta <- function(a, b) exp(lbeta(a, b))
