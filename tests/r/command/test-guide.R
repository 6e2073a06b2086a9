test_that("each sample of the guide prints what the guide says", {
  guide <- readLines(file.path("..", "..", "..", "docs", "r.md"))
  ends <- which(guide == "```")
  blocks <- function(fence) lapply(which(guide == fence), function(at) guide[(at + 1):(min(ends[ends > at]) - 1)])
  samples <- blocks("```r")
  expect_gt(length(samples), 0)
  printed <- lapply(samples, function(sample) {
    trimws(system2(file.path(R.home("bin"), "Rscript"), "-", stdout = TRUE, stderr = FALSE, input = sample), "right")
  })
  expect_identical(printed, blocks("```text"))
})
