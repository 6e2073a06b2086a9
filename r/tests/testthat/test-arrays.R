named <- c(a = 1.5, b = NA, c = -3, d = NaN)
table <- matrix(c(1:5, NA), 2, dimnames = list(row = c("x", "y"), column = c("p", "q", "r")))

test_that("every type makes the round trip, with its shape", {
  for (x in list(named, table, logicals, numeric(), array(1:8, c(2, 2, 2)), 1:3)) expect_same(device_array(x), x)
  expect_same(device_array(c(0.1, NA, NaN), "float"), c(13421773 / 2^27, NA, NaN))
  expect_same(device_array(device_array(c(2.7, NA)), "integer"), c(2L, NA))
  for (x in list("a", factor(1), list(1), NULL)) expect_error(device_array(x), "must be logical, integer or double")
})

test_that("operators and math agree with R", {
  expect_resident(expect_as_on_host(exp(-x^2) / 2 + abs(x) %% 2, x = named, tolerance = 1e-15))
  expect_resident(expect_as_on_host(-m * 2L + c(1L, 10L) %/% m, m = table))
  expect_resident(expect_as_on_host(!(m > 2) | is.na(m) & TRUE, m = table))
  expect_as_on_host(round(log(x, 2), digits = 1) + is.finite(x) + is.nan(x) + is.infinite(x), x = c(3, 10, Inf))
  expect_as_on_host((x + 1) * (y * 2), x = 1:6, y = c(1, -1))
  expect_as_on_host(sum(x * y - z), x = 1:6, y = c(1, -1), z = 5)
  expect_as_on_host(x + 1, x = integer())
  expect_error(device_array(1:3) + 1:2, "not a multiple")
  expect_error(device_array(table) + t(table), "non-conformable")
})

test_that("a run of operators is one kernel with no temporaries", {
  x <- device_array(stats::runif(1e6))
  allocations <- function(code) {
    before <- device_counts()
    force(code)
    (device_counts() - before)[["allocations"]]
  }
  sum(x)
  expect_lte(allocations(y <- exp(-x * x) + sqrt(x) / 2 - 1), 0)
  expect_lte(allocations(to_host(y)), 3)
  total <- x
  for (k in 1:300) total <- total + 1
  expect_equal(mean(total - x), 300)
})

test_that("copies are lazy", {
  x <- device_array(c(1, 2))
  y <- device_array(c(0, 0))
  add <- kernel(function(a, b) a + b)
  before <- device_counts()
  for (k in 1:100) y <- add(y, x)
  expect_identical(c(to_host(y), to_host(y), to_host(x)), c(100, 200, 100, 200, 1, 2))
  expect_equal(unname(device_counts() - before)[1:2], if (is_on_gpu()) c(2, 1) else c(0, 0))
})

test_that("a float with a plain double is a float, and with a resident one a double", {
  x <- device_array(c(1, NA), "float")
  expect_s3_class(x * 2 + c(1, 2), "device_float")
  expect_same(x + 1e-9, c(1, NA))
  expect_same((x + 1e-9) + device_array(1e-9), c(1 + 1e-9, NA))
  expect_same((x + 1e-9 > 1) + device_array(1e-9), c(1e-9, NA))
  expect_same(sum(device_array(rep(1, 2e7), "float")), 2e7)
})

test_that("an array is a value", {
  plain <- c(1, 2, 3)
  x <- device_array(plain)
  doubled <- x * 2
  y <- x
  y[1] <- 0
  plain[2] <- 9
  names(y) <- c("a", "b", "c")
  expect_same(x, c(1, 2, 3))
  expect_same(y, c(a = 0, b = 2, c = 3))
  x[3] <- 7
  expect_same(doubled, c(2, 4, 6))
})

test_that("a write behind the class's back is seen", {
  for (n in c(3, 100)) {
    x <- unclass(device_array(rep(1, n)) + 1)
    x[1] <- 5
    class(x) <- "device_array"
    later <- x + 0
    expect_identical(sum(x), 2 * n + 3)
    class(x) <- NULL
    x[2] <- 6
    expect_identical(sum(later), 2 * n + 3)
  }
})

test_that("the rest of R can read one", {
  x <- c(4, 1, 9, 2)
  expect_as_on_host(median(x) + quantile(x, 0.3, names = FALSE) + which.max(x) + crossprod(x)[1], x = x)
  expect_as_on_host(c(cummax(x), signif(x / 3, 2), diff(x), rev(x), unique(x), head(x, 2), as.integer(x)), x = x)
  expect_as_on_host(pmax(x, 3) + ifelse(x > 2, x, 0) + dnorm(x), x = x)
  expect_identical(data.frame(v = device_array(x)), data.frame(v = x))
  expect_identical(paste(device_array(1:2)), c("1", "2"))
  expect_identical(device_array(1:2) == "1", device_array(c(TRUE, FALSE)))
})

test_that("an operand with methods of its own keeps its meaning", {
  x <- c(10, 20)
  groups <- factor(x)
  if (getRversion() < "4.3.0") expect_warning(device_array(x) == groups, "Incompatible methods")
  skip_if(getRversion() < "4.3.0", "this R lets no class choose between two methods")
  expect_same(device_array(x) == groups, c(TRUE, TRUE))
  expect_warning(expect_same(groups + device_array(x), c(NA, NA)), "not meaningful for factors")
  day <- as.Date("2020-01-01")
  for (other in list(day, as.POSIXct(day), as.difftime(1, units = "mins"), stats::ts(1:2), data.frame(a = 1:2))) {
    expect_identical(device_array(x) + other, x + other)
    expect_identical(other - device_array(x), other - x)
  }
})

test_that("print fetches only a corner", {
  expect_output(
    print(device_array(table)), paste0("<device_array: 2 x 3 integer>\n", capture_output(print(table))), fixed = TRUE
  )
  expect_output(
    print(device_array(1:1e6, "float"), max = 3), "<device_array: 1000000 float>\n[1] 1 2 3\n...", fixed = TRUE
  )
})

test_that("R's generics see a matrix", {
  m <- matrix(c(1, 1, 2, 3), 2)
  for (f in list(unique, duplicated, anyDuplicated, det, isSymmetric, function(m) subset(m, c(TRUE, FALSE)))) {
    expect_as_on_host(f(m), m = m)
  }
  expect_as_on_host(utils::tail(m, 1), m = m)
  expect_as_on_host(utils::head(m, 1), m = m)
  expect_as_on_host(utils::tail(v, 1), v = 1:3)
  expect_as_on_host(graphics::boxplot(m, plot = FALSE)$n, m = m)
  expect_as_on_host(utils::relist(4:1, m), m = m)
})
