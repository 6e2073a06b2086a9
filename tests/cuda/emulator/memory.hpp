#pragma once

#include <map>

#include "cuda/emulator/program.hpp"

namespace fake_cuda {

enum class Mapping : std::uint8_t { pinned, managed, registered };

// One GPU's global memory. The host cannot follow its addresses, and none is ever given out twice.
class Memory {
 public:
  explicit Memory(std::uint64_t gpu = 0) : gpu_(gpu) {}

  // It is full of junk.
  std::uint64_t allocate(std::uint64_t size);
  // Gives the size that it had.
  std::uint64_t release(std::uint64_t address);

  // Lets the GPU use the host's memory, at the host's address.
  void map(std::byte* memory, std::uint64_t size, Mapping how);
  void unmap(std::byte* memory, Mapping how);
  bool is_mapped(std::uint64_t address) const { return mapped_bytes_at(address, 1) != nullptr; }

  bool holds(std::uint64_t address, std::uint64_t size = 1) const;
  // Each throws unless all of the access is inside one allocation.
  std::byte* bytes_at(std::uint64_t address, std::uint64_t size);
  std::byte* bytes_to_store(std::uint64_t address, std::uint64_t size);
  // For ld.global.nc, which may miss a store by the same launch, and so is refused after one.
  std::byte* unchanged_bytes_at(std::uint64_t address, std::uint64_t size);

  void begin_launch() { ++launch_; }

 private:
  struct Allocation {
    std::vector<std::byte> bytes;
    std::vector<bool> stored;  // which bytes the launch `stored_by` wrote
    std::uint64_t stored_by = 0;
  };

  struct Mapped {
    std::byte* memory;
    std::uint64_t size;
    Mapping how;
  };

  std::byte* mapped_bytes_at(std::uint64_t address, std::uint64_t size) const;
  std::uint64_t number_of(std::uint64_t address) const;
  Allocation& holder_of(std::uint64_t address, std::uint64_t size);

  std::uint64_t gpu_;
  std::uint64_t launch_ = 0;
  std::vector<Allocation> allocations_;
  std::map<std::uint64_t, Mapped, std::greater<>> mapped_;
};

}  // namespace fake_cuda
