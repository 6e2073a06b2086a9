# Rewrites a header of include/isokern/c for the R package: each function gets an IK_FORWARD in place of its semicolon.

function argument_names(parameters,    count, parts, i, names) {
  if (parameters == "void") return ""
  # A pointer to a function becomes its name.
  gsub(/\)\([^)]*\)/, "", parameters)
  count = split(parameters, parts, ",")
  for (i = 1; i <= count; i++) {
    match(parts[i], /[A-Za-z0-9_]+$/)
    names = names (i > 1 ? ", " : "") substr(parts[i], RSTART)
  }
  return names
}

# In base.h, this is just after IK_API has been defined.
FILENAME ~ /\/base\.h$/ && /^#ifdef __cplusplus/ && !has_included {
  print "#include \"isokern/r/forward.h\"\n"
  has_included = 1
}

/^IK_API / {
  declaration = $0
  while (declaration !~ /;/ && (getline more) > 0) declaration = declaration "\n" more
  sub(/;.*/, "", declaration)
  match(declaration, /ik_[a-z0-9_]+\(/)
  name = substr(declaration, RSTART, RLENGTH - 1)
  parameters = substr(declaration, RSTART + RLENGTH, length(declaration) - RSTART - RLENGTH)
  print declaration " IK_FORWARD(" name ", (" argument_names(parameters) "))"
  next
}

{ print }
