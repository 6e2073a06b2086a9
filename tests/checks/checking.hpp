#pragma once

#include "checks/checks.hpp"

// ISOKERN_CHECK=1, for the kernels that a test makes.
class Checking : public testing::Test {
 protected:
  void SetUp() override { ik::configure("ISOKERN_CHECK", "1"); }
  void TearDown() override { ik::configure("ISOKERN_CHECK", ""); }
};
