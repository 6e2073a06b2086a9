# R's generics, which must see the plain array: the class hides that it is a matrix, or numbers.
# nolint start: object_name_linter.

#' @export
format.device_array <- function(x, ...) format(to_host(x), ...)

#' @export
as.vector.device_array <- function(x, mode = "any") as.vector(to_host(x), mode)

#' @export
as.matrix.device_array <- function(x, ...) as.matrix(to_host(x), ...)

#' @export
as.array.device_array <- function(x, ...) as.array(to_host(x), ...)

#' @export
as.data.frame.device_array <- function(x, ..., nm = deparse1(substitute(x))) {
  if (is.null(dim(x))) as.data.frame(to_host(x), ..., nm = nm) else as.data.frame(to_host(x), ...)
}

#' @export
xtfrm.device_array <- function(x) xtfrm(to_host(x))

#' @export
summary.device_array <- function(object, ...) summary(to_host(object), ...)

#' @method all.equal device_array
#' @export
all.equal.device_array <- function(target, current, ...) all.equal(to_host(target), to_host(current), ...)

#' @export
anyDuplicated.device_array <- function(x, incomparables = FALSE, ...) anyDuplicated(to_host(x), incomparables, ...)

#' @export
duplicated.device_array <- function(x, incomparables = FALSE, ...) duplicated(to_host(x), incomparables, ...)

#' @export
unique.device_array <- function(x, incomparables = FALSE, ...) unique(to_host(x), incomparables, ...)

#' @export
subset.device_array <- function(x, ...) subset(to_host(x), ...)

#' @export
determinant.device_array <- function(x, logarithm = TRUE, ...) determinant(to_host(x), logarithm, ...)

#' @export
isSymmetric.device_array <- function(object, ...) isSymmetric(to_host(object), ...)

#' @export
as.Date.device_array <- function(x, ...) as.Date(to_host(x), ...)

#' @export
as.POSIXct.device_array <- function(x, tz = "", ...) as.POSIXct(to_host(x), tz, ...)

#' @export
as.POSIXlt.device_array <- function(x, tz = "", ...) as.POSIXlt(to_host(x), tz, ...)

#' @rawNamespace S3method(graphics::boxplot, device_array)
boxplot.device_array <- function(x, ...) graphics::boxplot(to_host(x), ...)

#' @rawNamespace S3method(grDevices::as.raster, device_array)
as.raster.device_array <- function(x, ...) grDevices::as.raster(to_host(x), ...)

#' @rawNamespace S3method(utils::edit, device_array)
edit.device_array <- function(name, ...) utils::edit(to_host(name), ...)

#' @rawNamespace S3method(utils::relist, device_array)
relist.device_array <- function(flesh, skeleton) utils::relist(to_host(flesh), to_host(skeleton))

#' @rawNamespace S3method(utils::tail, device_array)
tail.device_array <- function(x, ...) if (is.null(dim(x))) NextMethod() else on_host(utils::tail, x, ...)
# nolint end
