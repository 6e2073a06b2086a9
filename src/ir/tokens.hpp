// The words of an .ikm line, and the spelling of strings and constants.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ir/type.hpp"

namespace isokern::ir {

inline constexpr unsigned format_version = 1;

// Splits at spaces, keeps a quoted string whole, and drops a comment, which runs from # to the line's end.
std::vector<std::string_view> split_line(std::string_view line);

// Covers the words alone, so that line endings, indentation and comments may change.
std::string checksum(std::string_view text);

// ASCII, with \xx for every other byte.
std::string quote(std::string_view text);
std::optional<std::string> unquote(std::string_view word);

std::string spell_constant(Type type, std::uint64_t bits);
std::optional<std::uint64_t> parse_constant(Type type, std::string_view word);

}  // namespace isokern::ir
