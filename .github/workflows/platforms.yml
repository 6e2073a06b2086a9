# This has never been run. docs/platforms.md says what has.
name: platforms

on: [push, pull_request]

permissions:
  contents: read

jobs:
  # Builds and installs the library, and then a user's project against it.
  library:
    strategy:
      fail-fast: false
      matrix:
        include:
          - {os: ubuntu-24.04, generator: Ninja, compiler: g++}
          - {os: ubuntu-24.04-arm, generator: Ninja, compiler: g++}
          - {os: macos-15, generator: Ninja, compiler: clang++}
          - {os: windows-2022, generator: Ninja, compiler: g++}
          - {os: windows-2022, generator: Visual Studio 17 2022, compiler: cl}
    name: ${{ matrix.os }} with ${{ matrix.compiler }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    env:
      CMAKE_GENERATOR: ${{ matrix.generator }}
      CXX: ${{ matrix.compiler }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - name: Build and install the library
        run: |
          cmake -S . -B build -DISOKERN_BUILD_CLI=OFF
          cmake --build build --config Release --parallel
          cmake --install build --config Release --prefix prefix
      - name: Run a user's program
        run: |
          cmake -S tests/package/cpp_program -B user -DCMAKE_PREFIX_PATH="$PWD/prefix" \
            -DCMAKE_BUILD_TYPE=Release -DCMAKE_RUNTIME_OUTPUT_DIRECTORY_RELEASE="$PWD/prefix/bin"
          cmake --build user --config Release
          prefix/bin/program | diff --strip-trailing-cr tests/package/cpp_program/output.txt -
