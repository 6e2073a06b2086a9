// Each call of the driver fails in turn, through failing_loader.cpp.
#include <sys/wait.h>
#include <unistd.h>

#include "isokern/c/memory.h"
#include "runtime/failure_walk.hpp"
#include "runtime/process.hpp"

namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr int allocation_failure = -4, out_of_resources = -5;

template <class Function>
Function* in_loader(const char* name) {
  return reinterpret_cast<Function*>(find_in_library("libOpenCL.so.1", name));
}

std::uint64_t fail_call(std::uint64_t number, int result = out_of_resources) {
  return in_loader<std::uint64_t(std::uint64_t, int)>("fail_opencl_call")(number, result);
}

int live_objects() {
  ik::trim_memory();
  return in_loader<int()>("live_opencl_objects")();
}

// A driver starts once in a process, so this one leaves that to its children. Gives what the body does.
bool in_child(const std::function<bool()>& body) {
  std::fflush(nullptr);
  if (fork() == 0) {
    const bool result = body();
    std::fflush(nullptr);
    _exit(testing::Test::HasFailure() ? 2 : result ? 0 : 1);
  }
  int status = 0;
  wait(&status);
  EXPECT_TRUE(WIFEXITED(status) && WEXITSTATUS(status) < 2) << "status " << status;
  return status == 0;
}

class Failures : public testing::Test {
 protected:
  void SetUp() override {
    if (!in_child([] { return ik_device_default(&device) == IK_OK; }))
      GTEST_SKIP() << "there is no OpenCL device";
  }

  // Gives how many calls there were to fail.
  static std::uint64_t walk_in_children(const std::function<bool(std::uint64_t call)>& body) {
    std::uint64_t call = 0;
    while (!HasFailure() && in_child([&, call = ++call] {
      SCOPED_TRACE(testing::Message() << "failing call " << call);
      return body(call);
    }))
      continue;
    return call;
  }

  static inline ik_device* device = nullptr;
};

TEST_F(Failures, WhileListingDevicesBecomeTheirReason) {
  const auto list = [](std::uint64_t call) {
    fail_call(call);
    std::string reasons;
    for (const ik::Device& listed : ik::all_devices()) reasons += listed.reason();
    if (fail_call(0) != 0) return false;
    EXPECT_THAT(reasons, HasSubstr("CL_OUT_OF_RESOURCES"));
    return true;
  };
  EXPECT_GT(walk_in_children(list), 20U);
}

TEST_F(Failures, InTheFirstLaunchLeaveTheSecondWorking) {
  const TemporaryFolder warm;
  for (const std::string& cache : {std::string("/dev/null"), warm.path()}) {
    const auto launch = [&](std::uint64_t call) {
      ik::configure("ISOKERN_CACHE_DIR", cache);
      ik::default_device();
      const Kernels kernels;
      bool has_failed = false;
      {
        Ints y{1, 2};
        fail_call(call);
        try {
          kernels.fill.launch(1, 7, y);
        } catch (const ik::Error& error) {
          EXPECT_THAT(error.what(), HasSubstr("CL_OUT_OF_RESOURCES"));
          kernels.fill.launch(1, 7, y);
        }
        has_failed = fail_call(0) == 0;
        EXPECT_THAT(y.to_vector(), ElementsAre(7, 2));
      }
      EXPECT_EQ(live_objects(), 3) << "a context, a queue and a kernel";
      return has_failed;
    };
    in_child([&] { return launch(0); });
    EXPECT_GT(walk_in_children(launch), 10U);
  }
}

TEST_F(Failures, LaterGiveAnErrorAndLoseNothing) {
  in_child([] {
    for (const bool uses_queues : {false, true}) {
      for (const int result : {out_of_resources, allocation_failure}) {
        // With an empty pool, each round allocates.
        const FailurePlan plan{[=](std::uint64_t calls) { ik::trim_memory(), fail_call(calls, result); },
                               [] { return fail_call(0); }};
        walk_once(plan, 0, uses_queues);
        walk_once(plan, 1, uses_queues);  // what is done after a failure has kernels of its own
        const int before = live_objects();
        EXPECT_GT(walk(plan, uses_queues), 20U);
        EXPECT_EQ(live_objects(), before);
      }
    }
    return true;
  });
}

TEST_F(Failures, WhileFreeingLeakNothing) {
  in_child([] {
    const Kernels kernels;
    kernels.fill.launch(1, 7, Ints(100));
    const int before = live_objects();
    for (std::uint64_t call = 1, left = 0; left == 0; ++call) {
      kernels.fill.launch(1, 7, Ints(100));
      fail_call(call);
      const ik_status status = ik_trim_memory();
      left = fail_call(0);
      EXPECT_EQ(status, left == 0 ? IK_ERROR_DEVICE : IK_OK) << "failing call " << call;
      EXPECT_EQ(live_objects(), before) << "failing call " << call;
    }
    return true;
  });
}

TEST_F(Failures, OfAQueryAreNotTakenForAnAnswer) {
  in_child([] {
    ik_device* const opened = ik::default_device().handle();
    std::uint64_t processors = 0;
    fail_call(1);
    EXPECT_EQ(ik_device_query(opened, IK_FACT_PROCESSORS, &processors), IK_ERROR_DEVICE);
    return true;
  });
}

}  // namespace
