// Compiled kernels, kept between processes. It is only ever a saving: nothing here fails or waits.
#pragma once

#include <optional>
#include <string>

namespace isokern::runtime {

std::optional<std::string> load_cached(std::string_view key) noexcept;
void store_cached(std::string_view key, std::string_view bytes) noexcept;

}  // namespace isokern::runtime
