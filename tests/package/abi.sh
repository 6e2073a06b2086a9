#!/usr/bin/env bash
# Nothing that programs have been built against changes while the soname stays. abi.txt has one fact a line. Add to
# it when the ABI grows; a line may change only with the soname.
# shellcheck source=tests/package/installed.sh
source "$(dirname "$0")/installed.sh"

# Later versions may add members at the end of these, which only the library allocates or which carry their size.
growing='_ik_(device_info|parameter_info|services|backend)'

facts_of() {
  for header in "$1"/isokern/c/*.h; do echo "#include \"$header\""; done >all.c
  # This dump has every function's, member's and constant's type or value, and no parameter's name.
  gcc -I "$1" -fdump-go-spec=dump.go -c all.c
  sed -E 's,^// ,,; s/ __asm__.*//' dump.go | awk -v growing="^$growing\$" '
    $2 !~ /^_(ik|IK)_/ || $2 == "_IK_API" { next }
    $1 == "type" && $3 == "struct" && $4 == "{" && $5 != "}" {
      count = split(substr($0, index($0, "{") + 2), members, /; /)
      for (i = 1; i < count; ++i) print "member", $2, i, members[i]
      if ($2 !~ growing) print "members", $2, count - 1
      next
    }
    { print }' | LC_ALL=C sort -u
  objdump -p "$libdir/libisokern.so" | awk '$1 == "SONAME" { print "soname", $2 }'
}

facts_of "$prefix/include" >facts.txt
if grep -vxFf facts.txt "$here/abi.txt"; then fail "the C ABI has lost or changed what is above"; fi
if grep -vxFf "$here/abi.txt" facts.txt; then fail "add the lines above to tests/package/abi.txt"; fi

# Every function that is declared is exported, except the one that a plugin defines.
awk '$1 == "func" && $2 != "_ik_plugin" { print substr($2, 2) }' facts.txt | LC_ALL=C sort >declared.txt
nm --dynamic --defined-only --format=just-symbols "$libdir/libisokern.so" | LC_ALL=C sort | diff -u declared.txt -

# The check itself notices a parameter, a member and a constant that change.
for change in 's/uint32_t rank);/uint64_t rank);/' 's/^  ik_queue\* queue; .*/& int more;/' 's/IK_HOST_WRITE = 1/IK_HOST_WRITE = 3/'; do
  rm -rf changed && cp -R "$prefix/include" changed && sed -i "$change" changed/isokern/c/*.h
  grep -qvxFf <(facts_of "$PWD/changed") "$here/abi.txt" || fail "$change goes unnoticed"
done
