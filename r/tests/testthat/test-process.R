test_that("loading starts no driver and no thread", {
  skip_if_not(file.exists("/proc/self/maps"), "only Linux lists them in /proc")
  expect_identical(in_new_r(quote({
    threads <- dir("/proc/self/task")
    x <- isokern::device_array(1:3) * 2
    k <- isokern::kernel(function(x) x)
    cat(identical(dir("/proc/self/task"), threads), any(grepl("libcuda|OpenCL|LLVM", readLines("/proc/self/maps"))))
  })), "TRUE FALSE")
})

test_that("R ends quietly with a global array and a launch pending, also once the package is unloaded", {
  # A status other than 0 would be an attribute.
  expect_identical(in_new_r(quote({
    launch <- function() isokern::kernel(function(x) x + 1)(isokern::device_array(as.double(1:1e4)))
    dropped <- launch()
    unloadNamespace("isokern")
    rm(dropped)
    invisible(gc())
    kept <- suppressMessages(launch()) # R says that it registers the methods again
  })), character())
})

test_that("under R CMD check there are two threads at most, and only the temporary folder is written", {
  skip_if_not(file.exists("/proc/self/task"), "only Linux lists them in /proc")
  home <- tempfile()
  dir.create(home)
  code <- quote({
    threads <- length(dir("/proc/self/task"))
    y <- isokern::kernel(function(x) exp(x))(as.double(1:1e6))
    cat(length(dir("/proc/self/task")) - threads <= 1)
  })
  env <- c(
    paste0("HOME=", home), "XDG_CACHE_HOME=", "R_USER_CACHE_DIR=", "ISOKERN_CACHE_DIR=", "ISOKERN_DEVICE=cpu",
    "ISOKERN_THREADS=8"
  )
  expect_identical(in_new_r(code, c(env, "_R_CHECK_LIMIT_CORES_=TRUE")), "TRUE")
  expect_length(dir(home, all.files = TRUE, recursive = TRUE), 0)
  in_new_r(code, c(env, "_R_CHECK_LIMIT_CORES_=", "_R_CHECK_PACKAGE_NAME_="))
  expect_true(all(startsWith(dir(home, all.files = TRUE, recursive = TRUE), ".cache/R/isokern/")))
})

use_saved <- quote({
  saved <- readRDS(path)
  cat(
    class(saved$floats), sum(saved$lazy, na.rm = TRUE), names(saved$lazy), saved$scale(1:2),
    saved$pick(2, saved$floats + 1)
  )
})
printed_by_saved <- "device_float device_array 8 a b c 3 6 3.5 1.5"

test_that("kernels and arrays that have not been read can be saved", {
  scale <- local(envir = list2env(list(by = 3), parent = baseenv()), isokern::kernel(function(x) x * by))
  pick <- local(envir = new.env(parent = baseenv()), isokern::index_kernel(function(i, x) x[3 - i]))
  scale(1:2)
  path <- tempfile()
  saveRDS(
    list(
      scale = scale, pick = pick, lazy = device_array(c(a = 1, b = NA, c = 3)) * 2,
      floats = device_array(c(0.5, 2.5), "float")
    ),
    path
  )
  expect_identical(
    in_new_r(call("{", call("<-", quote(path), path), use_saved), "ISOKERN_DEVICE=interp"), printed_by_saved
  )
})

test_that("what version 1 saved still works", {
  expect_output(eval(use_saved, list(path = test_path("version1.rds"))), printed_by_saved, fixed = TRUE)
})

test_that("forked children and socket clusters work", {
  square <- local(envir = new.env(parent = baseenv()), isokern::kernel(function(x) x * x))
  x <- device_array(as.double(1:1e5))
  expected <- lapply(1:2, function(k) sum(square(x) + k))
  work <- local(envir = list2env(list(square = square, x = x), parent = baseenv()), function(k) sum(square(x) + k))
  cluster <- parallel::makeCluster(1)
  on.exit(parallel::stopCluster(cluster))
  parallel::clusterCall(cluster, eval, call(".libPaths", .libPaths()))
  expect_identical(parallel::parLapply(cluster, 1:2, work), expected)
  skip_on_os("windows")
  in_child <- work
  if (!current_device() %in% c("cpu", "interp")) {
    # The tests choose it by name, and such a choice is never overruled.
    expect_match(suppressWarnings(parallel::mclapply(1:2, work, mc.cores = 2))[[1]], "cannot be used after fork")
    in_child <- function(k) {
      Sys.unsetenv("ISOKERN_DEVICE")
      use_device()
      work(k)
    }
  }
  expect_identical(parallel::mclapply(1:2, in_child, mc.cores = 2), expected)
})

test_that("a kernel that never ends can be interrupted", {
  skip_on_os("windows")
  expect_identical(in_new_r(env = paste0("ISOKERN_DEVICE=", if (is_on_gpu()) "cpu" else current_device()), quote({
    climb <- isokern::kernel(function(x) {
      while (x != 0) x <- x + 1
      x
    })
    invisible(climb(c(-1, -2)))
    system(paste("(sleep 0.3; kill -INT", Sys.getpid(), ")"), wait = FALSE)
    cat(tryCatch(climb(c(1, 2)), interrupt = function(condition) "interrupted"), climb(c(-3, -4)))
  })), "interrupted 0 0")
})

test_that("memory returns without gc()", {
  # A test also runs this on a GPU with 64 MB.
  seed <- device_array(numeric(2^20))
  first <- index_kernel(function(i, x) x[1])
  before <- device_counts()[["allocations"]]
  rounds <- if (is_on_gpu()) 40 else 300
  for (k in seq_len(rounds)) dropped <- if (is_on_gpu()) `[<-`(seed, 1, value = k) else first(2^20, seed)
  expect_lt(device_counts()[["allocations"]] - before, 100)
})

test_that("a device is chosen by name, and arrays follow", {
  x <- device_array(1:3) + 1L
  expect_identical(sum(x), 9L)
  usual <- current_device()
  previous <- use_device("interp")
  expect_identical(list(current_device(), sum(x * 2L)), list("interp", 18L))
  expect_error(use_device("cuda:99"), "cuda")
  use_device(previous)
  expect_identical(current_device(), usual)
})
