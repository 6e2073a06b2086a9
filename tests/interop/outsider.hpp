#pragma once

#include "isokern/c/memory.h"
#include "runtime/kernels.hpp"
#include "support/errors.hpp"

using testing::ElementsAre;

// Plays another library, which knows only addresses and a queue.
class WithAnOutsider : public testing::Test, protected Kernels {
 protected:
  void SetUp() override {
    if (device.backend() == "opencl") GTEST_SKIP() << "OpenCL has no pointers to share";
  }

  std::shared_ptr<int> allocate(const std::vector<int>& values) const {
    void* memory = nullptr;
    ik::detail::check(
        ik_memory_allocate(device.handle(), IK_MEMORY_DEVICE, values.size() * sizeof(int), &memory));
    poke(memory, values);
    return {static_cast<int*>(memory), ik_memory_release};
  }

  // Both go through plain memory, so that they work on any address of the device. The first does not wait.
  void poke(void* address, const std::vector<int>& values) const {
    stage(values.size());
    ik::detail::check(
        ik_memory_copy(queue.handle(), staged_.get(), values.data(), values.size() * sizeof(int)));
    copy(address, staged_.get(), values.size());
  }

  std::vector<int> peek(const void* address, std::size_t count) const {
    std::vector<int> values(count);
    stage(count);
    copy(staged_.get(), address, count);
    ik::detail::check(ik_memory_copy(queue.handle(), values.data(), staged_.get(), count * sizeof(int)));
    return values;
  }

  const ik::Device device = ik::default_device();
  const ik::Queue queue{device};

 private:
  void stage(std::size_t count) const {
    ASSERT_LE(count, 16);
    void* memory = nullptr;
    if (staged_ != nullptr) return;
    ik::detail::check(ik_memory_allocate(device.handle(), IK_MEMORY_DEVICE, 16 * sizeof(int), &memory));
    staged_ = {memory, ik_memory_release};
  }

  void copy(void* to, const void* from, std::size_t count) const {
    const std::array<ik_argument, 4> arguments{{{nullptr, from, IK_ARGUMENT_IS_ADDRESS},
                                                {nullptr, &count, sizeof count},
                                                {nullptr, to, IK_ARGUMENT_IS_ADDRESS},
                                                {nullptr, &count, sizeof count}}};
    const ik_grid grid{1, {count, 1, 1}, {}, 0, queue.handle()};
    ik::detail::check(ik_launch(copier_.handle(), device.handle(), &grid, arguments.data(), 4, nullptr));
  }

  mutable std::shared_ptr<void> staged_;
  const ik::Kernel<void(ik::View<const int>, ik::View<int>)> copier_ =
      [](ik::View<const int> from, ik::View<int> to) { to[ik::index()] = from[ik::index()]; };
};
