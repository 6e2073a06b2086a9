// Short stand-ins for what the ranks compare.
#pragma once

#include <cstdint>
#include <string_view>

namespace isokern::detail {

// FNV-1a, which is the same on every machine.
inline std::uint64_t fingerprint(std::string_view text, std::uint64_t hash = 0xcbf29ce484222325) {
  for (const char byte : text) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
  return hash;
}

// Of a module's text, without the positions and whatever else may have a path.
inline std::uint64_t fingerprint_of_code(std::string_view text) {
  std::uint64_t hash = fingerprint("");
  for (std::size_t end = 0; (end = text.find('\n')) != std::string_view::npos; text.remove_prefix(end + 1)) {
    const std::string_view line = text.substr(0, end), word = line.substr(0, line.find(' '));
    if (word != "file" && word != "message" && word != "note" && word != "end")
      hash = fingerprint(line.substr(0, line.rfind(" @")), hash);
  }
  return hash;
}

}  // namespace isokern::detail
