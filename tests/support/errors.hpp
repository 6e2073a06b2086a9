#pragma once

#include <gmock/gmock.h>

#include "isokern/isokern.hpp"

namespace ik = isokern;

// EXPECT_THAT([&] { ... }, fails_with(IK_ERROR_KERNEL, "part of the message"));
inline auto fails_with(ik_status status, const std::string& text) {
  return testing::Throws<ik::Error>(
      testing::AllOf(testing::Property(&ik::Error::status, status),
                     testing::Property(&ik::Error::what, testing::HasSubstr(text))));
}
