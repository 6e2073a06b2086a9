#include "cuda/emulator/memory.hpp"

#include <utility>

#include "cuda/emulator/fault.hpp"

namespace fake_cuda {
namespace {

// A global address is the GPU's number from 1, the allocation's number, and an offset.
constexpr unsigned gpu_shift = 60, allocation_shift = 36;
// Aligned as CUDA promises and no better, and so close to 4 GiB that a lost carry shows.
constexpr std::uint64_t first_offset = (std::uint64_t{1} << 32) - 256;

constexpr unsigned variable_shift = 20;

std::uint64_t offset_in_allocation(std::uint64_t address) {
  return address % (std::uint64_t{1} << allocation_shift) - first_offset;
}

bool fits(std::uint64_t offset, std::uint64_t size, std::uint64_t room) {
  return offset < room && size <= room - offset;
}

}  // namespace

std::uint64_t Segment::declare(std::uint64_t size, std::uint64_t alignment) {
  const std::uint64_t offset = (size_ + alignment - 1) / alignment * alignment;
  size_ = offset + size;
  variables_.push_back({((variables_.size() + 1) << variable_shift) + alignment, offset, size});
  return variables_.back().address;
}

std::uint64_t Segment::offset_of(std::uint64_t address, std::uint64_t size) const {
  const std::uint64_t number = (address >> variable_shift) - 1;
  require(
      number < variables_.size() && fits(address - variables_[number].address, size, variables_[number].size),
      illegal_address, "an access is outside its variable");
  return variables_[number].offset + (address - variables_[number].address);
}

std::uint64_t Memory::allocate(std::uint64_t size) {
  allocations_.emplace_back().bytes.assign(size, static_cast<std::byte>(junk & 0xff));
  return ((gpu_ + 1) << gpu_shift) + ((allocations_.size() - 1) << allocation_shift) + first_offset;
}

std::uint64_t Memory::release(std::uint64_t address) {
  require(offset_in_allocation(address) == 0, invalid_value, "this is not the start of an allocation");
  return std::exchange(holder_of(address, 1), {}).bytes.size();
}

void Memory::map(std::byte* memory, std::uint64_t size, Mapping how) {
  const auto address = reinterpret_cast<std::uintptr_t>(memory);
  require(!is_mapped(address) && !is_mapped(address + size - 1), invalid_value,
          "the memory is mapped already");
  mapped_[address] = {memory, size, how};
}

void Memory::unmap(std::byte* memory, Mapping how) {
  const auto found = mapped_.find(reinterpret_cast<std::uintptr_t>(memory));
  require(found != mapped_.end() && found->second.how == how, invalid_value,
          "this is not the start of memory of that kind");
  mapped_.erase(found);
}

std::byte* Memory::mapped_bytes_at(std::uint64_t address, std::uint64_t size) const {
  const auto found = mapped_.lower_bound(address);
  if (found == mapped_.end() || !fits(address - found->first, size, found->second.size)) return nullptr;
  return found->second.memory + (address - found->first);
}

std::uint64_t Memory::number_of(std::uint64_t address) const {
  return (address - ((gpu_ + 1) << gpu_shift)) >> allocation_shift;
}

bool Memory::holds(std::uint64_t address, std::uint64_t size) const {
  const std::uint64_t number = number_of(address);
  return number < allocations_.size() &&
         fits(offset_in_allocation(address), size, allocations_[number].bytes.size());
}

Memory::Allocation& Memory::holder_of(std::uint64_t address, std::uint64_t size) {
  require(holds(address, size), illegal_address, "an access is outside this GPU's allocations");
  return allocations_[number_of(address)];
}

std::byte* Memory::bytes_at(std::uint64_t address, std::uint64_t size) {
  if (std::byte* mapped = mapped_bytes_at(address, size)) return mapped;
  return &holder_of(address, size).bytes[offset_in_allocation(address)];
}

std::byte* Memory::bytes_to_store(std::uint64_t address, std::uint64_t size) {
  if (std::byte* mapped = mapped_bytes_at(address, size)) return mapped;
  Allocation& holder = holder_of(address, size);
  const std::uint64_t offset = offset_in_allocation(address);
  if (std::exchange(holder.stored_by, launch_) != launch_) holder.stored.assign(holder.bytes.size(), false);
  for (std::uint64_t i = 0; i < size; ++i) holder.stored[offset + i] = true;
  return &holder.bytes[offset];
}

std::byte* Memory::unchanged_bytes_at(std::uint64_t address, std::uint64_t size) {
  if (std::byte* mapped = mapped_bytes_at(address, size)) return mapped;
  Allocation& holder = holder_of(address, size);
  const std::uint64_t offset = offset_in_allocation(address);
  for (std::uint64_t i = 0; holder.stored_by == launch_ && i < size; ++i)
    require(!holder.stored[offset + i], illegal_address, "ld.global.nc reads what this launch has written");
  return &holder.bytes[offset];
}

}  // namespace fake_cuda
