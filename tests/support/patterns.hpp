// GoogleTest's own regular expressions have no brackets on Windows.
#pragma once

#include <gmock/gmock.h>

#include <regex>

MATCHER_P(matches_pattern, pattern, "") { return std::regex_match(arg, std::regex(pattern)); }
MATCHER_P(has_pattern, pattern, "") { return std::regex_search(arg, std::regex(pattern)); }
