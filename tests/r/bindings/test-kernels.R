k <- load_bound()

bodies <- function() {
  all <- data.frame(alive = c(TRUE, FALSE), height = c(100, 200), phase = c("solid", "liquid"))
  all$marks <- rbind(c(1, 2, 3), c(4, 5, 6))
  all$ends <- list2DF(list(), 2)
  all$ends$x <- rbind(c(10, 20), c(30, 40))
  all$ends$y <- rbind(c(1, 0), c(2, 0))
  all
}
change <- list(alive = TRUE, height = 2, phase = "next_", marks = c(0, 10, 0), ends = list(x = c(0, 0), y = c(0, 100)))
two <- in_groups(2, 2)

test_that("structs are lists and data frames", {
  got <- k$step(two, bodies(), change)
  expect_identical(got[1:3], data.frame(alive = c(FALSE, TRUE), height = c(80, 180), phase = c(1L, 1L)))
  expect_identical(got$marks, rbind(c(1, 2, 13), c(4, 5, 46)))
  expect_identical(got$ends$x, rbind(c(10L, 124L), c(30L, 145L)))
  expect_identical(k$step(two, got, rev(change))$height, c(60, 160))
  expect_identical(nrow(k$step(in_groups(0, 2), got[0, ], change)), 0L)
})

test_that("a wrong struct is refused, with the member's name", {
  with_change <- function(...) k$step(two, bodies(), utils::modifyList(change, list(...)))
  expect_error(k$step(two, 1, change), "'bodies' must be a list of alive, height, phase, marks, ends, and is of class")
  expect_refused(with_change(ends = list(y = NULL)), "step(): 'change$ends' must have the members x, y, and has x")
  expect_error(with_change(hieght = 1), "must have the members")
  expect_refused(with_change(marks = 1:2), "step(): 'change$marks' must have the size 3, and has 2")
  expect_error(with_change(phase = "gas"), "phase' must be among solid, liquid, next_, and has \"gas\"")
  expect_error(with_change(ends = list(x = c(0, 1e5))), "'change$ends$x' must fit the type i16", fixed = TRUE)
  turned <- as.list(bodies())
  turned$marks <- t(turned$marks)
  expect_refused(k$step(two, turned, change), "step(): 'bodies$marks' must have the size 2 x 3, and has 3 x 2")
})

test_that("variables are read and set, and each load has its own", {
  own <- load_bound()
  expect_identical(own$corners(), data.frame(x = c(1L, 3L), y = c(2L, 4L)))
  own$gravity(0.5)
  own$corners(list(x = c(0, -1), y = c(0, 0)))
  got <- own$step(two, bodies(), change)
  expect_identical(list(got$height, got$ends$x[, 2]), list(c(99, 199), c(120L, 141L)))
  expect_null(own$tally(in_groups(60, 32)))
  expect_identical(own$launches(), 64)
  expect_refused(own$gravity(1:2), "gravity(): 'value' must have the size 1, and has 2")
  expect_identical(c(own$gravity(), k$gravity()), c(0.5, 10))
})

test_that("a grid has x first, whole groups and shared memory", {
  got <- k$reverse_groups(in_groups(c(3, 2), c(2, 1), shared_bytes = 8), integer(8))
  expect_identical(got, c(1L, 0L, 11L, 10L, 101L, 100L, 111L, 110L))
  expect_error(k$reverse_groups(8, integer(8)), "must name its groups", class = "isokern_error")
  for (grid in list(-1, NA, 1.5, 1:4, "1", NULL)) expect_error(k$tally(grid), "'grid' must be one, two or three whole")
  expect_error(in_groups(4, 0), "'size' must have an extent from 1")
  expect_error(in_groups(c(4, 4), 2), "'size' must have an extent from 1")
  expect_error(in_groups(4, 2, -1), "'shared_bytes' must fit")
})

test_that("reserved names are escaped", {
  expect_named(formals(k$function_), c("grid", "in_", "grid_", "repeat_", "name", "argument5"))
  expect_identical(k$function_(one, raw(2), 1, "top", 16, TRUE), as.raw(c(25, 0)))
  expect_error(k$function_(one, 0, 1, "top", 16, TRUE), "'in_' must be raw")
  expect_identical(k$list_(one, 0), 7L)
})

test_that("functions that are saved apart share their variables, with the latest values that were set", {
  own <- load_bound()
  files <- replicate(4, tempfile())
  own$gravity(1)
  saveRDS(own$step, files[1])
  own$gravity(3)
  saveRDS(own$step, files[2])
  saveRDS(own$gravity, files[3])
  saveRDS(list(two, bodies(), change), files[4])
  script <- tempfile()
  writeLines(deparse(bquote({
    saved <- lapply(.(files), readRDS)
    fall <- function(step) 100 - do.call(step, saved[[4]])$height[1]
    cat(fall(saved[[1]]), fall(saved[[2]]), fall(readRDS(.(files[1]))), "")
    saved[[3]](4)
    cat(fall(saved[[1]]), fall(readRDS(.(files[2]))), "\n")
  })), script)
  expect_identical(system2(file.path(R.home("bin"), "Rscript"), script, stdout = TRUE), "2 6 6 8 8 ")
})

test_that("a description that is too new or damaged is refused", {
  expect_refused(bound_module(2, more = 1), "these bindings need a newer isokern package")
  own <- load_bound()
  module <- environment(own$tally)$.module
  module$text <- module$text[-3]
  expect_error(own$tally(one), "kernels.cu", class = "isokern_error")
})

test_that("ISOKERN_CHECK names a write out of bounds, and the next launch works", {
  Sys.setenv(ISOKERN_CHECK = "1")
  on.exit(Sys.unsetenv("ISOKERN_CHECK"))
  copy <- load_bound()$copy_int_int
  expect_error(
    copy(in_groups(8, 8), 1:5, integer(4), 5),
    "kernels.cu:28: kernel .* wrote element 4 of array argument 2, which has 4 elements", class = "isokern_error"
  )
  expect_identical(copy(in_groups(8, 8), 1:5, integer(4), 4), 1:4)
})
