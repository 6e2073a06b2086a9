library_folder <- tempfile()
dir.create(library_folder)

# Gives what it prints.
run <- function(program, arguments, env = character()) {
  libraries <- paste0("R_LIBS=", shQuote(paste(c(library_folder, .libPaths()), collapse = ":")))
  log <- system2(file.path(R.home("bin"), program), shQuote(arguments), TRUE, TRUE, env = c(libraries, env))
  if (!is.null(attr(log, "status"))) stop(paste(log, collapse = "\n"))
  log
}

install <- function(package) {
  copy <- tempfile()
  dir.create(copy)
  file.copy(package, copy, recursive = TRUE)
  # Any use of these fails.
  absent <- file.path(copy, c("nvcc", "clang", "clang++", "clang-19", "clang++-19", "isokern", "isokern-cc"))
  file.symlink(Sys.which("false"), absent)
  writeLines("CXX20FLAGS = -O0 -Wall -Wextra -Wno-cast-function-type -Werror", flags <- tempfile())
  run(
    "R", c("CMD", "INSTALL", "-l", library_folder, file.path(copy, basename(package))),
    paste0(c("PATH=", "R_MAKEVARS_USER="), shQuote(c(paste0(copy, ":", Sys.getenv("PATH")), flags)))
  )
}

in_new_r <- function(code, env = character()) {
  writeLines(deparse(substitute(code)), script <- tempfile())
  run("Rscript", script, env)
}

test_that("the template installs with R's own compiler, and runs on each device", {
  install(system.file("template", package = "isokern"))
  library(gputemplate, lib.loc = library_folder)
  on.exit(use_device())
  for (device in c("cuda", "cpu", "interp")) {
    use_device(device)
    expect_identical(moving_mean(c(a = 1L, b = 2L, c = 6L), 2), c(a = 1, b = 1.5, c = 4))
    expect_equal(to_host(softplus(c(-1L, 0L, 1000L))), c(log1p(exp(c(-1, 0))), 1000), tolerance = 1e-15)
    x <- device_array(c(800, 900))
    before <- device_counts()
    y <- moving_mean(softplus(x * 2), 2)
    expect_identical((device_counts() - before)[["downloads"]], 0)
    expect_identical(to_host(y), c(1600, 1700))
  }
  expect_error(softplus("a"), "'an input' must be logical, integer or double, and is of class character")
  expect_error(softplus(quote(stop("ran"))), "is of class call")
  expect_error(moving_mean(1:3, 1.5), "'width' must fit the type i32")
})

install("client")

test_that("a package that has not loaded isokern does so at its first call", {
  said <- in_new_r({
    library(client)
    cat(isNamespaceLoaded("isokern"), .Call("device_name"), "")
    isokern::use_device("interp")
    cat(.Call("device_name"), "\n")
  })
  expect_identical(said, "FALSE cuda:0 interp ")
})

test_that("the bridge reverses axes, converts, and leaves its input alone", {
  library(client, lib.loc = library_folder)
  for (x in list(matrix(1:6, 2), matrix(1:6 + 0, 2), device_array(matrix(1:6, 2)))) {
    expect_identical(to_host(.Call("mark_columns", x)), matrix(c(1L, 2L, 13L, 14L, 25L, 26L), 2))
    expect_equal(as.vector(x), 1:6)
  }
  expect_identical(.Call("mark_columns", 1:6), "'an input' must have 2 dimensions, and has 1")
  expect_identical(.Call("mark_columns", matrix(0.5)), "'an input' must fit the type i32, and is 0.5")
  halves <- .Call("halve_floats", c(1, 3))
  expect_s3_class(halves, "device_float")
  expect_identical(to_host(halves), c(0.5, 1.5))
})

test_that("a full device runs R's collector only on R's thread", {
  said <- in_new_r(env = "FAKE_CUDA_MEMORY=67108864", {
    invisible(loadNamespace("isokern"))
    library(client)
    for (on_another_thread in c(TRUE, FALSE)) {
      invisible(gc())
      was_collected <- FALSE
      reg.finalizer(new.env(), function(garbage) was_collected <<- TRUE)
      ran_out <- .Call("fill_device", on_another_thread)
      cat(ran_out, was_collected, "\n")
    }
  })
  expect_identical(said, c("TRUE FALSE ", "TRUE TRUE "))
})
