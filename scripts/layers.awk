# Fails on an include that goes against docs/architecture.md, which is the first file; the rest are the sources.

# The row of the longest entry in the table that holds the path, or 0.
function layer_of(path,    entry, best) {
  best = ""
  for (entry in layers) {
    if ((path == entry || index(path, entry "/") == 1) && length(entry) > length(best)) best = entry
  }
  return best == "" ? 0 : layers[best]
}

function top_of(path) { return substr(path, 1, index(path, "/") - 1) }

function back_end_of(path,    parts) {
  return split(path, parts, "/") > 3 && path ~ /^src\/backends\// && parts[3] != "common" ? parts[3] : ""
}

# The project's file that an include names, or nothing for another's header.
function resolve(name, folder,    roots, count, i, path) {
  count = split(folder "/ include/ src/ cli/ cudacxx/ ./", roots, " ")
  for (i = 1; i <= count; ++i) {
    path = "/" roots[i] name
    while (sub(/\/\.\//, "/", path) || sub(/\/[^\/]+\/\.\.\//, "/", path)) continue
    if (substr(path, 2) in sources) return substr(path, 2)
  }
  return ""
}

function complaint(from, to) {
  if (layer_of(to) > layer_of(from)) return "which is in a later layer"
  if (top_of(to) != "include" && top_of(to) != top_of(from)) return "which is not a public header"
  if (back_end_of(to) != "" && back_end_of(to) != back_end_of(from)) return "which is the " back_end_of(to) " back end's own"
  if (to ~ /^src\/backends\// && from !~ /^src\/backends\// && !(from ~ /^src\/(runtime|plugin)\// && to ~ /\/backends\.hpp$/))
    return "but a back end is reached only through its table, and only by the runtime"
  return ""
}

function fail(message) {
  print message >"/dev/stderr"
  failed = 1
}

BEGIN { for (i = 2; i < ARGC; ++i) sources[ARGV[i]] }

FILENAME == ARGV[1] {
  if (/^\| Folder \| Job \|/) in_table = 1
  if (!/^\|/) in_table = 0
  if (!in_table) next
  split($0, cells, "|")
  count = split(cells[2], words, "`")
  for (i = 2; i < count; i += 2) layers[words[i]] = FNR
  next
}

FNR == 1 && !layer_of(FILENAME) { fail(FILENAME ": its folder is not in the table of " ARGV[1]) }

/^[ \t]*#[ \t]*include[ \t]*["<]/ {
  split($0, words, /["<>]/)
  folder = FILENAME
  sub(/\/[^\/]*$/, "", folder)
  included = resolve(words[2], folder)
  if (included != "" && (reason = complaint(FILENAME, included)) != "") fail(FILENAME ":" FNR ": includes " included ", " reason)
}

END { exit failed }
