#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace isokern::platform {

std::filesystem::path path_from_utf8(std::string_view text);
std::string utf8_of(const std::filesystem::path& path);

// Between the folders of a variable such as PATH.
inline constexpr char path_list_separator = std::filesystem::path::preferred_separator == '/' ? ':' : ';';

// Throws IK_ERROR_FILE, also for a file of more than `limit` bytes.
std::string read_file(const std::filesystem::path& path, std::uint64_t limit);

// Readers see the old file or the new one, never a part. A private one is never open to other users.
void replace_file(const std::filesystem::path& path, std::string_view bytes, bool is_private = false);

// The same for a path that the user gave: a link stays a link, and a device or a pipe is written to.
void save_file(const std::filesystem::path& path, std::string_view bytes);

// Sees to it that a new file in a private folder is for this user alone, whatever the umask. False if it
// cannot.
bool make_private_file(const std::filesystem::path& path);

// Creates the folder if need be, for this user alone. False if someone else could write to it.
bool make_private_directory(const std::filesystem::path& path);

// Where this user's programs keep their caches, if there is such a place.
std::optional<std::filesystem::path> user_cache_directory();

}  // namespace isokern::platform
