# What version 1 of the command wrote, unless ../command has named what it writes now.
load_bound <- function(name = "kernels.R") {
  bound <- new.env()
  sys.source(file.path(Sys.getenv("BOUND_FOLDER", "version1"), name), bound)
  bound
}

expect_refused <- function(code, message) {
  expect_identical(conditionMessage(expect_error(code, class = "isokern_error")), message)
}

one <- in_groups(1, 1)
