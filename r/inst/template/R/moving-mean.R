# The kernel trusts its arguments, so this is what the package exports.
moving_mean <- function(x, width) {
  if (!is.numeric(width) || !isTRUE(width >= 1)) stop("'width' must be one number, at least 1")
  # A kernel writes a copy, so `x` serves as the result's shape.
  window_mean(in_groups(length(x), 256), x, length(x), width, means = x)
}
