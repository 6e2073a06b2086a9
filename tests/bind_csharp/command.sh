#!/usr/bin/env bash
# What `isokern bind` says of a C header, and that the header's folder and encoding change nothing.
# shellcheck source=tests/bind_csharp/common.sh
source "$(dirname "$0")/common.sh"

bind_csharp() { isokern bind --lang csharp "$@"; }

cp "$here/library/sample.h" .
bind_csharp sample.h -o good.cs 2>skipped.txt
diff -u "$here/library/skipped.txt" skipped.txt
[[ $(grep -c '^// Skipped: ' good.cs) == $(wc -l <skipped.txt) ]] || fail "the file does not name all that is skipped"

mkdir "d'été 数据"
{ printf '\xef\xbb\xbf' && sed 's/$/\r/' sample.h; } >"d'été 数据/sample.h"
bind_csharp "$PWD/d'été 数据/sample.h" 2>/dev/null | diff -u good.cs -

# fails_saying MESSAGE ARGUMENT...
cp good.cs output.cs
fails_saying() {
  if isokern bind -o output.cs "${@:2}" 2>errors.txt; then fail "it accepts ${*:2}"; fi
  grep -q -- "$1" errors.txt || fail "\"$1\" is not in: $(<errors.txt)"
  cmp good.cs output.cs
}
printf 'int fine(void);\nunknown broken(void);\n' >broken.h
fails_saying "broken.h:2:1: error: unknown type name 'unknown'" -l csharp broken.h
fails_saying "cannot read absent.h: No such file" -l csharp absent.h
fails_saying "only --lang csharp" -l cpp sample.h
fails_saying "-fno-such-flag" -l csharp sample.h -- -fno-such-flag
fails_saying "are for a C header" -l csharp kernels.cu --library z
fails_saying "are for --lang csharp" -l cpp kernels.cu --internal
echo '#include <stdio.h>' >empty.h
fails_saying "no function that can be bound" -l csharp empty.h --linux-only

printf '#ifdef _WIN32\n#error not here\n#endif\nlong f(NUMBER x);\n' >unix.h
fails_saying "unix.h:2:2: error: not here" -l csharp unix.h -- -D NUMBER=long
grep -q -- --linux-only errors.txt || fail "it does not say what to do"
bind_csharp unix.h --linux-only --library $'a"\nb' --class 'x; y' -n 'my app.class' -- -D NUMBER=long >unix.cs
for line in 'extern long f(long x);' 'LibraryName = "a\"\nb";' 'class x_y {' 'namespace my_app.@class {'; do
  grep -qF "$line" unix.cs || fail "there is no $line"
done
