library(testthat)
library(isokern)

test_check("isokern")
