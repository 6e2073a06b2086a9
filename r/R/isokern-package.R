#' Run R functions on a GPU or the CPU's vector units
#'
#' [kernel()] compiles a plain R function. [device_array()] keeps data on the device, where arithmetic on it runs as
#' one kernel. Every device gives the same bits; [devices()] lists them.
#'
#' Loading the package starts no driver and no thread. Compiled code is kept in `tools::R_user_dir("isokern", "cache")`,
#' or in the folder that the environment variable `ISOKERN_CACHE_DIR` names, and may be deleted at any time. So that
#' the drivers' own caches go there too, loading sets `CUDA_CACHE_PATH` and `POCL_CACHE_DIR` if they are not set.
#' `ISOKERN_THREADS` limits the threads, of which `R CMD check` gets two at most.
#'
#' A child of [parallel::mclapply()] runs on the CPU if its parent has started a GPU, and can then use only those
#' resident arrays that the parent has made from vectors or has read. If the GPU was chosen by name, the child must
#' choose another with `use_device("cpu")`. A socket cluster has no such limits.
#'
#' @useDynLib isokern, .registration = TRUE
#' @keywords internal
"_PACKAGE"

.onLoad <- function(libname, pkgname) {
  is_checked <- nzchar(Sys.getenv("_R_CHECK_PACKAGE_NAME_")) ||
    !tolower(Sys.getenv("_R_CHECK_LIMIT_CORES_")) %in% c("", "false")
  if (is_checked && Sys.getenv("ISOKERN_THREADS") != "1") configure_library("ISOKERN_THREADS", "2")

  cache <- Sys.getenv("ISOKERN_CACHE_DIR")
  if (!nzchar(cache)) {
    cache <- if (is_checked) file.path(tempdir(), "isokern") else tools::R_user_dir("isokern", "cache")
    configure_library("ISOKERN_CACHE_DIR", enc2utf8(path.expand(cache)))
  }
  if (!nzchar(Sys.getenv("CUDA_CACHE_PATH"))) Sys.setenv(CUDA_CACHE_PATH = file.path(path.expand(cache), "cuda"))
  if (!nzchar(Sys.getenv("POCL_CACHE_DIR"))) Sys.setenv(POCL_CACHE_DIR = file.path(path.expand(cache), "pocl"))
}
