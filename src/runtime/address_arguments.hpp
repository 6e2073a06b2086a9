#pragma once

#include "runtime/plain_memory.hpp"

namespace isokern::runtime {

// The addresses that one launch is given in place of arrays, and that its kernel uses.
class AddressArguments {
 public:
  explicit AddressArguments(ik_queue& queue) : queue_(queue) {}
  AddressArguments(const AddressArguments&) = delete;
  AddressArguments& operator=(const AddressArguments&) = delete;
  ~AddressArguments();

  // `slot` is its place in the launch's parameters, and `position` counts from 0.
  void add(std::size_t position, std::uint64_t address, bool writes, char* slot);
  // Fills the slots, and withdraws the facts that the addresses do not show to be true.
  void before_launch(ik_backend_launch& launch);
  void after_launch();

 private:
  struct Use {
    PlainMemory memory;
    std::uint64_t address;
    bool writes;
    char* slot;
  };
  // The device's copy of managed memory that it cannot reach.
  struct Mirror {
    PlainMemory memory;
    Buffer buffer;
    bool is_written = false;
  };

  std::uint64_t mirrored_address(const Use& use);

  ik_queue& queue_;
  std::vector<Use> uses_;
  std::vector<Mirror> mirrors_;
  std::unique_lock<std::mutex> mirroring_;
};

}  // namespace isokern::runtime
