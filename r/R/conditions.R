raise <- function(message, call = NULL, class = NULL, ...) {
  stop(errorCondition(message, ..., class = c(class, "isokern_error"), call = call))
}

# As match.arg(), with the package's class of error.
one_of <- function(given, choices) {
  name <- deparse(substitute(given))
  tryCatch(match.arg(given, choices), error = function(error) {
    raise(sprintf("'%s' must be one of %s", name, toString(dQuote(choices, FALSE))))
  })
}

library_error <- function(message) raise(message)

recycling_error <- function(frame) {
  raise("longer object length is not a multiple of shorter object length", call_of(frame))
}

call_of <- function(frame) {
  for (depth in seq_len(sys.nframe())) if (identical(sys.frame(depth), frame)) return(sys.call(depth))
}

shown <- function(expr) {
  lines <- deparse(expr, width.cutoff = 100, nlines = 2)
  paste0("`", lines[1], if (length(lines) > 1) " ...", "`")
}

# For code that no kernel can run. The expression is by default the innermost that is being compiled.
refuse <- function(ctx, ..., expr = ctx$expr) {
  place <- if (!is.null(ctx$srcref)) {
    sprintf("%s:%d: ", basename(attr(ctx$srcref, "srcfile")$filename), ctx$srcref[1])
  }
  raise(paste0(sub("^:", "line ", place), "cannot compile ", shown(expr), ": ", ...), expr, "isokern_unsupported")
}

# Makes the item fail here, with an error as from R itself. The message has a %s for each of the numbers, which are i64.
fault <- function(ctx, message, numbers = integer(), class = NULL) {
  ctx$sites <- c(ctx$sites, list(list(message = message, call = ctx$expr, class = class)))
  ir_fault(paste0("reached site ", length(ctx$sites), strrep(" %d", length(numbers))), numbers)
}

fault_if <- function(ctx, condition, ...) {
  if (!is.null(condition)) when(condition, fault(ctx, ...))
}

launch_error <- function(message, sites) {
  found <- regmatches(message, regexec("reached site ([-0-9 ]+) \\(work item", message))[[1]]
  if (length(found) == 0) library_error(message)
  numbers <- strsplit(found[2], " ")[[1]]
  site <- sites[[as.integer(numbers[1])]]
  raise(do.call(sprintf, as.list(c(site$message, numbers[-1]))), site$call, site$class)
}

# Keeps a user's text from being read as a format.
literally <- function(text) gsub("%", "%%", text, fixed = TRUE)
