#!/usr/bin/env bash
# A project fetches Isokern from a git URL, and gets the library and nothing else. That static build then serves
# find_package and pkg-config too. `./dev check fetch` runs this, since it builds the library again.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export ISOKERN_CACHE_DIR=$scratch/cache

# What is in the checkout now, committed or not.
mkdir "$scratch/upstream"
git -C "$here/../.." ls-files -z --cached --others --exclude-standard |
  tar -c -C "$here/../.." --null --ignore-failed-read -T - | tar -x -C "$scratch/upstream"
cd "$scratch"
git -C upstream init --quiet --initial-branch=main
git -C upstream add .
git -C upstream -c user.name=test -c user.email=test@example.invalid commit --quiet --message=test

cp -R "$here/fetching_project" project
cp "$here/cpp_program/main.cpp" project
# Unoptimised, which is quicker to build and finds what only works once it is inlined.
cmake -S project -B build -G Ninja -DISOKERN_URL="file://$scratch/upstream" -DCMAKE_BUILD_TYPE=Debug \
  -DCMAKE_CXX_FLAGS_DEBUG= --log-level=WARNING
cmake --build build >build.log || { cat build.log && false; }
build/program | diff -u "$here/cpp_program/output.txt" -
grep -o 'Linking .*' build.log | awk '{ print $NF }' | sed 's,.*/,,' | diff -u <(printf 'libisokern.a\nprogram\n') -
cmake --install build --prefix nothing >/dev/null
[[ ! -e nothing ]] || { echo "the project installs Isokern unasked" >&2 && false; }

cmake -B build -S project -DISOKERN_INSTALL=ON --log-level=WARNING
for script in find_package pkg_config c_abi; do
  BUILD_DIR=$scratch/build LIBDIR=lib CXX=${CXX:-c++} bash "$here/$script.sh"
done
