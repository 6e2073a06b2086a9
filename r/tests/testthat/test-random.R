draw_each <- function() {
  set.seed(7)
  lapply(list(
    device_runif(5000, 2, 4), device_rnorm(5000, 3, 0.5), device_rexp(5000, 1 / 3, "float"), device_rgamma(5000, 6, 2),
    device_rpois(5000, 3), device_sample(5, 5000, replace = TRUE)
  ), to_host)
}

test_that("draws follow set.seed, and are the same on every device", {
  draws <- draw_each()
  expect_true(all(abs(vapply(draws, mean, 0) - 3) < 0.15))
  expect_identical(vapply(draws, typeof, ""), rep(c("double", "integer"), c(4, 2)))
  expect_false(identical(to_host(device_runif(5000, 2, 4)), draws[[1]]))
  previous <- use_device("interp")
  on.exit(use_device(previous))
  expect_identical(draw_each(), draws)
})

test_that("samples have the right elements", {
  set.seed(7)
  shuffled <- to_host(device_sample(100))
  expect_identical(sort(shuffled), 1:100)
  expect_true(is.unsorted(shuffled))
  expect_setequal(to_host(device_sample(device_array(c(0.5, NA, 7)), 99, TRUE)), c(0.5, NA, 7))
  weights <- c(0, 1, 0, 3)
  expect_equal(tabulate(device_sample(4, 8000, TRUE, weights), 4) / 2000, weights, tolerance = 0.05)
  expect_setequal(to_host(device_sample(4, 2, prob = weights)), c(2L, 4L))
  expect_length(device_sample(numeric()), 0)
})

test_that("bad parameters are errors", {
  expect_error(device_rnorm(-1), "one count")
  expect_error(device_rnorm(2, 1:2), "one number")
  expect_error(device_rnorm(2, sd = -1), class = "isokern_error")
  expect_error(device_sample(3, 4), "larger than the population")
  expect_error(device_sample(3, 2, prob = c(1, 0, 0)), "too few positive")
  expect_error(device_sample(2, prob = c(1, NA)), "finite")
})
