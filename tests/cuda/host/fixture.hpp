#pragma once

#include "cuda/driver/api.hpp"
#include "runtime/kernels.hpp"
#include "runtime/process.hpp"
#include "support/errors.hpp"

using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;

// Tests do not link the driver, so that they can see whether Isokern has opened it.
#define FAKE_DRIVER(function) reinterpret_cast<decltype(&function)>(find_in_library(cuda_driver, #function))

// A driver starts once in a process, so each test runs itself again under the settings that it needs:
//   if (ran_in_child({{"FAKE_CUDA_GPUS", "none"}})) return;
class OnTheFakeDriver : public testing::Test, protected Kernels {
 protected:
  // Fails if the child does, or if the driver complains of anything but `complaint`. False in the child.
  bool ran_in_child(Environment changes = {}, const std::string& complaint = "") const;

  static FakeCudaCounts counts(int gpu = 0);

 private:
  TemporaryFolder cache_;
};
