vector <- c(a = 1.5, b = NA, c = -3, d = 4)
table <- matrix(c(1:5, NA), 2, dimnames = list(row = c("x", "y"), column = c("p", "q", "r")))
subscripts <- list(
  2, c(4, 1, 1), -1, 0, c(TRUE, FALSE), c(TRUE, NA, FALSE, TRUE), c(9, NA), c("c", "z"), integer(), 2.9, NULL
)

test_that("elements are taken as in R", {
  for (i in subscripts) {
    for (x in list(vector, unname(vector), unname(vector) > 0)) {
      expect_resident(expect_as_on_host(x[i], x = x))
      if (is.numeric(i) || is.logical(i)) expect_as_on_host(x[i], x = x, i = i)
    }
  }
  expect_as_on_host(x[x > 0 & !is.na(x)], x = unname(vector))
  expect_as_on_host(c(x[[2]], x[["c"]], m[[2, "q"]], x[]), x = vector, m = table)
  expect_error(device_array(vector)[[5]], "subscript out of bounds")
  expect_error(device_array(vector)[c(-1, 1)], "mix")
})

test_that("rows and columns are taken as in R", {
  for (m in list(table, unname(table))) {
    expect_resident(expect_as_on_host(m[2, ], m = m))
    expect_as_on_host(m[, -1], m = m)
    expect_as_on_host(m[2, 3], m = m)
    expect_as_on_host(m[c(2, NA), c(TRUE, FALSE, TRUE)], m = m)
    expect_as_on_host(m[1, , drop = FALSE], m = m)
    expect_as_on_host(m[cbind(1:2, 3:2)], m = m)
    expect_as_on_host(m[m > 2], m = m)
    expect_as_on_host(m[0, ], m = m)
    expect_resident(expect_as_on_host(t(m), m = m))
  }
  expect_as_on_host(m["y", c("r", "p")], m = table)
  expect_as_on_host(a[2, , 3:2], a = array(1:24, 2:4))
  expect_error(device_array(table)[3, 1], "subscript out of bounds")
  expect_error(device_array(vector)[1, 1], "incorrect number of dimensions")
})

test_that("elements are assigned as in R", {
  for (i in subscripts[-7]) expect_resident(expect_as_on_host(`[<-`(x, i, value = 7L), x = vector))
  expect_as_on_host(`[<-`(x, c(1, 2, 1, 3), value = c(0.5, 8)), x = 1:4)
  expect_as_on_host(`[<-`(x, x > 0, value = 0L), x = vector)
  expect_as_on_host(`[<-`(x, is.na(x), value = 0.5), x = table)
  expect_as_on_host(`[<-`(x, 2:3, value = y), x = c(TRUE, NA, TRUE), y = 5:6)
  expect_as_on_host(`[[<-`(x, "b", value = 2), x = vector)
  expect_as_on_host(m = table, {
    m[2, ] <- 9:7
    m[, "p"] <- 0.5
    m[[1, 3]] <- NA
    m[] <- m + 1
    dimnames(m) <- NULL
    dim(m) <- 3:2
    m
  })
  x <- device_array(table)
  expect_error(x[1, ] <- 1:2, "not a multiple")
  expect_error(x[3, 1] <- 1, "subscript out of bounds")
  expect_error(dim(x) <- c(4, 4), "do not match")
  expect_same(x, table)
})
