# Moves to an empty folder, and gives the scripts their tools.
# shellcheck shell=bash
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd)
# shellcheck disable=SC2034  # for the scripts
root=$(cd "$here/../.." && pwd)
PATH=$BUILD_DIR/bin:$PATH
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

fail() {
  echo "$*" >&2
  exit 1
}

skip() {
  echo "skipped: $*"
  exit 77
}

needs() {
  local program
  for program in "$@"; do command -v "$program" >/dev/null || skip "there is no $program on the PATH"; done
}

# compile_csharp net8.0|netstandard2.1 NAME ARGUMENT...: makes NAME.exe. Without MSBuild, which is far slower.
compile_csharp() {
  local sdk references
  sdk=$(dotnet --list-sdks | sed -n 's/^\(8\.[^ ]*\) \[\(.*\)\]$/\2\/\1/p' | tail -1)
  [[ $sdk ]] || skip "dotnet has no SDK of version 8"
  case $1 in
    net8.0)
      references=("$sdk"/../../packs/Microsoft.NETCore.App.Ref/8.*)
      references=(-define:NET5_0_OR_GREATER "${references[-1]}"/ref/net8.0/*.dll)
      ;;
    *) references=(-define:NETSTANDARD2_1 "$sdk"/../../packs/NETStandard.Library.Ref/2.1.0/ref/"$1"/netstandard.dll) ;;
  esac
  local libraries=("${references[@]:1}")
  dotnet "$sdk/Roslyn/bincore/csc.dll" -nologo -langversion:12 -nullable:enable -warn:8 -warnaserror -checked \
    "${references[0]}" "${libraries[@]/#/-reference:}" "-out:$2.exe" "${@:3}"
  echo '{"runtimeOptions": {"framework": {"name": "Microsoft.NETCore.App", "version": "8.0.0"},
         "configProperties": {"System.Globalization.Invariant": true}}}' >"$2.runtimeconfig.json"
}

# Writes each sample of the manual whose first line is a comment with its file's name.
extract_samples() {
  awk '/^```/ { inside = !inside; first = 1; file = ""; next }
       inside && first && /^\/\/ [A-Za-z_]+\.[a-z]+$/ { file = $2 }
       { first = 0 }
       inside && file { print > file }' "$root/docs/bindings.md"
}
