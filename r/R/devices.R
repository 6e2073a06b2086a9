#' Choose where work runs
#'
#' The default is the device that the environment variable `ISOKERN_DEVICE` names, or else the first that works and
#' keeps the same bits, of a CUDA GPU, an OpenCL GPU and the CPU. Resident arrays follow a change of device.
#'
#' @param name `"cuda"`, `"cuda:1"`, `"opencl"`, `"gpu"`, `"cpu"` or `"interp"`; or `NULL` for the default. `"cpu"`
#'   compiles through libLLVM where that is installed, and is otherwise the same as `"interp"`, an interpreter.
#' @return `devices()` gives a data frame, with the reason for each device that is not usable. It starts every driver.
#'   `current_device()` gives a name. `use_device()` gives its previous argument, invisibly. `device_counts()` gives
#'   how many copies and compilations the process has made.
#' @examples
#' previous <- use_device("interp")
#' current_device()
#' use_device(previous)
#' @export
devices <- function() do.call(rbind, lapply(describe_devices(), as.data.frame))

#' @rdname devices
#' @export
current_device <- function() describe_device("")$name

#' @rdname devices
#' @export
use_device <- function(name = NULL) {
  if (!is.null(name)) {
    if (!is.character(name) || length(name) != 1 || is.na(name) || !nzchar(name)) raise("'name' must be one name")
    describe_device(name)
  }
  configure_library("ISOKERN_DEVICE", as.character(name))
  previous <- chosen$name
  chosen$name <- name
  invisible(previous)
}

#' @rdname devices
#' @export
device_counts <- function() {
  stats::setNames(read_counters(), c(
    "uploads", "downloads", "uploaded_bytes", "downloaded_bytes", "allocations", "compilations", "cache_hits"
  ))
}

chosen <- new.env()
