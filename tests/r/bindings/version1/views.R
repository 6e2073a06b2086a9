# Written by `isokern bind` from "views.ikm". Do not edit it.
# nolint start

.views_module <- local({
isokern::bound_module(
  version = 1,
  origin = "views.ikm",
  kernels = list(
    checked = list(name = "checked", parameters = list(
      image = list(type = "f32", is_array = TRUE, rank = 2, is_written = FALSE),
      out = list(type = "i64", is_array = TRUE, rank = 1, is_written = TRUE)
    ))
  ),
  variables = list(),
  text = c(
    "isokern module 1",
    "kernel \"checked\" exact rank 0",
    "  parameter %1:ptr.global f32 4 4",
    "  parameter %2:i64",
    "  parameter %3:i64",
    "  parameter %4:ptr.global i64 8 8",
    "  parameter %5:i64",
    "  %6:i64 = constant 10",
    "  %7:i64 = mul %2 %6",
    "  %8:i64 = add %7 %3",
    "  %9:i64 = mul %8 %6",
    "  %10:i64 = add %9 %5",
    "  store %4 %10 8",
    "  return",
    "end",
    "end module 23fe4f2d5bcc87e8"
  )
)
})

checked <- local({
  .module <- .views_module
  function(grid, image, out) isokern::launch_bound(.module, "checked", grid, image, out)
})
# nolint end
