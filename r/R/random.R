#' Random numbers on the device
#'
#' These follow [set.seed()] and give the same numbers on every device, though not those of [runif()] and its kin. Each
#' call takes a seed from R's generator, for the counter-based generator Philox4x32-10.
#'
#' @param n,size How many to draw.
#' @param min,max,mean,sd,rate,shape,lambda Single numbers, as in R's own functions.
#' @param type `"double"` or `"float"`.
#' @param x The elements to choose from, or one plain number, for `seq_len(x)`.
#' @param replace Whether an element can be chosen again.
#' @param prob Weights, one for each element.
#' @return A [device_array()].
#' @examples
#' set.seed(1)
#' x <- device_rnorm(1000, mean = 5)
#' replicate(3, mean(device_sample(x, replace = TRUE)))
#' @export
device_runif <- function(n, min = 0, max = 1, type = "double") draw("uniform", n, type, min, max)

#' @rdname device_runif
#' @export
device_rnorm <- function(n, mean = 0, sd = 1, type = "double") draw("normal", n, type, mean, sd)

#' @rdname device_runif
#' @export
device_rexp <- function(n, rate = 1, type = "double") draw("exponential", n, type, rate)

#' @rdname device_runif
#' @export
device_rgamma <- function(n, shape, rate = 1, type = "double") draw("gamma", n, type, shape, 1 / rate)

#' @rdname device_runif
#' @export
device_rpois <- function(n, lambda) {
  if (isTRUE(any(lambda > 2e9))) raise("'lambda' is too large for integers", sys.call())
  draw("poisson", n, "double", lambda)
}

#' @rdname device_runif
#' @export
device_sample <- function(x, size, replace = FALSE, prob = NULL) {
  is_count <- length(x) == 1 && is.numeric(x) && !is_resident(x) && isTRUE(x >= 1)
  count <- if (is_count) floor(x) else length(x)
  size <- checked_count(if (missing(size)) count else size)
  if (count > .Machine$integer.max || count == 0 && size > 0) raise("invalid first argument", sys.call())
  if (!replace && size > count) {
    raise("cannot take a sample larger than the population when 'replace = FALSE'", sys.call())
  }
  places <- if (size == 0) {
    device_array(integer())
  } else if (!is.null(prob)) {
    weighted_places(device_array(prob, "double"), count, size, replace)
  } else if (replace) {
    draw("integer", size, "integer", 1, count + 1)
  } else {
    first_of(order(device_runif(count)), size)
  }
  if (is_count) places else device_array(x)[places]
}

first_of <- function(x, size) own_kernel(function(i, x) x[i])(size, x)

weighted_places <- function(weights, count, size, replace) {
  if (length(weights) != count) raise("incorrect number of probabilities")
  if (!all(is.finite(weights) & weights >= 0)) raise("probabilities must be finite and not negative")
  if (sum(weights > 0) < if (replace) 1 else size) raise("too few positive probabilities")
  # The order in which clocks ring, each at its own rate.
  if (!replace) return(first_of(order(device_rexp(count) / flat(weights)), size))
  # Zero weights are left out, since rounding could give one a sliver of the total.
  possible <- own_kernel(function(i, weights) i)(count, weights)[flat(weights) > 0]
  totals <- cumsum(flat(weights)[possible])
  possible[own_kernel(first_above)(size, device_runif(size, 0, totals[[length(totals)]]), totals)]
}

first_above <- function(i, draws, totals) {
  low <- 1L
  high <- length(totals)
  while (low < high) {
    middle <- low + (high - low) %/% 2L
    if (totals[middle] > draws[i]) high <- middle else low <- middle + 1L
  }
  low
}

checked_count <- function(n) {
  if (!is.numeric(n) || length(n) != 1 || !isTRUE(n >= 0 && n <= 2^52)) raise("the number of draws must be one count")
  floor(n)
}

draw <- function(distribution, n, type, ...) {
  parameters <- c(...)
  if (!is.numeric(parameters) || length(parameters) != ...length()) {
    raise("each parameter must be one number", sys.call(-1))
  }
  if (distribution != "integer") type <- one_of(type, c("double", "float"))
  # In the order of ik_distribution_kind.
  kind <- match(distribution, c("integer", "uniform", "normal", "exponential", "gamma", "poisson"))
  seed <- floor(stats::runif(2) * 2^32)
  stored <- draw_stored(kind, storage_type(type), checked_count(n), c(as.double(parameters), 0), seed)
  resident(stored_node(stored, if (distribution == "poisson") "integer" else type))
}
