\name{moving_mean}
\alias{moving_mean}
\alias{softplus}
\title{Two kernels}
\description{The mean of each element and those just before it; and \code{log(1 + exp(values))}.}
\usage{
moving_mean(x, width)
softplus(values)
}
\arguments{
  \item{x, values}{Numbers, plain or from \code{\link[isokern]{device_array}}.}
  \item{width}{How many elements each mean takes, if there are that many.}
}
\value{\code{moving_mean} gives an array like \code{x}, and \code{softplus} a resident vector.}
\examples{
moving_mean(c(1, 2, 3, 4), 2)
softplus(-1:1)
}
