#!/usr/bin/env bash
# install.sh FOLDER LIBRARY_FOLDER [FLAG...]: installs the R package in FOLDER/library, linked to that libisokern.
set -euo pipefail

bash "$(dirname "$0")/../../scripts/assemble_r.sh" "$1" "$2"
cd "$1"
mkdir -p library
# R registers functions by casting them.
echo "CXX20FLAGS = -O1 -Wall -Wextra -Wno-cast-function-type ${*:3}" >flags.mk
# Where ccache is installed, a change to an R file then compiles nothing.
if ! PATH=/usr/lib/ccache:$PATH CCACHE_DIR=$PWD/ccache R_MAKEVARS_USER=$PWD/flags.mk \
  R CMD INSTALL --no-docs --no-lock --library=library isokern &>install.log; then
  cat install.log >&2
  exit 1
fi
