# Runs the testthat files of a folder on the device that ISOKERN_DEVICE names. Exit status 77 is a skip.
library(isokern, warn.conflicts = FALSE)

device <- tryCatch(current_device(), isokern_error = function(error) {
  message("skipped: ", conditionMessage(error))
  quit(status = 77)
})
message("on ", device)
testthat::test_dir(commandArgs(TRUE), reporter = "summary", package = "isokern", load_package = "installed")
