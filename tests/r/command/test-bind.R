root <- normalizePath(file.path("..", "..", ".."))

# Gives what the command says on standard error.
bind <- function(input, output, ...) {
  command <- file.path(Sys.getenv("BUILD_DIR"), "bin", "isokern")
  suppressWarnings(system2(command, shQuote(c("bind", "--lang", "r", input, "-o", output, ...)), TRUE, TRUE))
}

new_folder <- function() {
  folder <- tempfile()
  dir.create(folder)
  folder
}

test_that("what the command writes now passes the tests of version 1, and names what it skips", {
  folder <- new_folder()
  said <- bind(file.path("..", "bindings", "kernels.cu"), file.path(folder, "kernels.R"))
  expect_length(said, 2)
  expect_match(said[1], "^isokern: skipped kernel \"through_a_table\"")
  expect_identical(said[2], "isokern: skipped enumerator \"all\" of \"Mask\": R has no number of that value")
  expect_match(readLines(file.path(folder, "kernels.R"))[2:3], "^# Skipped: .*(through_a_table|Mask)")
  bind(file.path(root, "tests", "bind_csharp", "kernels", "views.ikm"), file.path(folder, "views.R"))
  log <- system2(
    file.path(R.home("bin"), "Rscript"), file.path("..", c("run.R", "bindings")), TRUE, TRUE,
    env = paste0("BOUND_FOLDER=", shQuote(folder))
  )
  expect(is.null(attr(log, "status")), paste(log, collapse = "\n"))
})

test_that("the template's bindings are those of its kernels", {
  template <- file.path(root, "r", "inst", "template")
  output <- tempfile()
  bind(file.path(template, "tools", "kernels.cu"), output)
  # The code in the module may improve, but its interface must agree.
  sys.source(output, fresh <- new.env())
  sys.source(file.path(template, "R", "kernels.R"), kept <- new.env())
  expect_identical(fresh$.kernels_module$kernels, kept$.kernels_module$kernels)
  arguments <- list(in_groups(5, 4), c(1, 4, 9, 16, 25), 5, 3, numeric(5))
  expect_identical(do.call(fresh$window_mean, arguments), do.call(kept$window_mean, arguments))
})

test_that("names stay text, and the file is ASCII", {
  input <- file.path(new_folder(), "\xc3\xa9\"\nstop('ran')#\\.ikm")
  name <- "\"\\22); stop(\\22ran\\22)\\0a`\\5c\\c3\\97\""
  writeLines(c("isokern module 1", paste("kernel", name, "exact rank 0"), "  return", "end", "end module"), input)
  output <- tempfile()
  expect_length(bind(input, output, "--namespace", "`stop()`"), 0)
  expect_true(all(readBin(output, "raw", 1e6) < 128))
  sys.source(output, bound <- new.env())
  expect_setequal(names(bound), c(".stop_module", "stop_ran"))
  expect_null(bound$stop_ran(1))
})

test_that("the manual's sample prints what it says", {
  manual <- readLines(file.path(root, "docs", "bindings.md"))
  sample <- function(title) {
    rest <- manual[match(title, manual):length(manual)]
    rest[seq_len(match("```", rest) - 1)]
  }
  folder <- new_folder()
  writeLines(sample("// physics.cu"), file.path(folder, "physics.cu"))
  bind(file.path(folder, "physics.cu"), file.path(folder, "physics.R"))
  writeLines(sample("# fall.R"), file.path(folder, "fall.R"))
  expect_output(source(file.path(folder, "fall.R"), chdir = TRUE), "^\\[1\\]  8 18$")
})
