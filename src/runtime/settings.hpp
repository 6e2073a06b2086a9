// Environment variables, and the overrides that ik_configure sets.
#pragma once

#include <optional>
#include <string>

namespace isokern::runtime {

std::optional<std::string> setting(const char* name);

// Throws for a name that is not one of Isokern's.
void require_setting(const std::string& name);

// Throws likewise. Gives the override that was there.
std::optional<std::string> override_setting(const std::string& name, const std::optional<std::string>& value);

}  // namespace isokern::runtime
