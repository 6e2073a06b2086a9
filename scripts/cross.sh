# Builds for other systems. Their programs run here under Wine and QEMU.
# shellcheck shell=bash disable=SC2154,SC2034  # common.sh sets the variables, and the commands use these

windows=x86_64-w64-mingw32
arm=aarch64-linux-gnu

# configure_for TRIPLE FOLDER [CMAKE_OPTION...]: lends that system this one's header-only libraries.
configure_for() {
  local prefix=$build_root/libraries/$1
  mkdir -p "$prefix/include" "$prefix/share/cmake"
  cp -Ru /usr/include/{CLI,nlohmann,dlpack} "$prefix/include"
  cp -Ru /usr/share/cmake/{CLI11,nlohmann_json} "$prefix/share/cmake"
  configure "$2" --toolchain "$root/cmake/$1.cmake" -DCMAKE_PREFIX_PATH="$prefix" "${@:3}"
}

# build_googletest TRIPLE
build_googletest() {
  local folder=$build_root/libraries/googletest-$1
  need googletest=/usr/src/googletest
  cmake -S /usr/src/googletest -B "$folder" -G Ninja --log-level=WARNING --toolchain "$root/cmake/$1.cmake" \
    -DCMAKE_INSTALL_PREFIX="$build_root/libraries/$1" -DCMAKE_INSTALL_MESSAGE=NEVER
  cmake --build "$folder" --target install
}

need_for_windows() {
  need_for_library
  need 'libcli11-dev=<CLI/Version.hpp>' 'nlohmann-json3-dev=<nlohmann/json_fwd.hpp>' 'libdlpack-dev=<dlpack/dlpack.h>'
  need "g++-mingw-w64-x86-64-posix=$windows-g++-posix"
}

# Until the script ends, one server spares each program the start of a whole Windows.
start_wine() {
  [[ ! ${wine_is_started-} ]] || return 0
  wine_is_started=true
  need wine wine64=/usr/lib/wine/wine64
  export WINEPREFIX=$build_root/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree=;mshtml='
  mkdir -p "$WINEPREFIX" "$build_root/wine-bin"
  # Debian's Wine has no preloader, so a random heap can land where Windows keeps its shared data, and the program
  # then fails to start. A container may forbid this remedy.
  if setarch --addr-no-randomize true 2>/dev/null; then
    printf '#!/usr/bin/env bash\nexec setarch --addr-no-randomize %q "$@"\n' "$(command -v wine)" >"$build_root/wine-bin/wine"
    chmod +x "$build_root/wine-bin/wine"
    PATH=$build_root/wine-bin:$PATH
  fi
  wineserver --persistent
  trap 'wineserver --kill' EXIT
  wineboot --init &>/dev/null
}

# Version 9, because version 8 hangs under Wine 8 at its first exception.
fetch_windows_dotnet() {
  local prefix=$build_root/programs/dotnet-runtime-win-64
  windows_dotnet=$prefix/dotnet/dotnet.exe
  [[ ! -e $windows_dotnet ]] || return 0
  has_program micromamba || die "micromamba is missing, which would fetch .NET for Windows"
  say "installing .NET for Windows from conda-forge into $prefix"
  micromamba create --quiet --yes --prefix "$prefix" --platform win-64 --override-channels -c conda-forge --no-deps \
    dotnet-runtime=9
}

# Unpacks Debian's libLLVM for Arm, and what it needs, into $arm_libraries. Nothing is installed.
fetch_arm_llvm() {
  local folder=$build_root/libraries/arm-llvm package
  arm_libraries=$folder/usr/lib/$arm:$folder/lib/$arm
  [[ ! -e $folder/complete ]] || return 0
  local apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o "Dir::State::Lists=$folder/lists"
    -o "Dir::Cache=$folder/cache" -o Dir::State::Status=/dev/null -o Debug::NoLocking=true -o APT::Sandbox::User=root)
  mkdir -p "$folder"/{lists,cache/archives}/partial
  "${apt[@]}" update
  local packages
  # The C and C++ libraries come with the cross-compiler.
  mapfile -t packages < <("${apt[@]}" --simulate --no-install-recommends install libllvm19 |
    awk '$1 == "Inst" && $2 !~ /^(libc6|libgcc|libstdc|gcc-)/ { print $2 }')
  (cd "$folder/cache" && "${apt[@]}" download "${packages[@]}")
  for package in "$folder"/cache/*.deb; do dpkg-deb --extract "$package" "$folder"; done
  touch "$folder/complete"
}
