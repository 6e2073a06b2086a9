// PTX, decoded. Registers, constants and addresses of variables are all slots in one array per thread.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace fake_cuda {

// Stands for whatever the ISA leaves undefined.
inline constexpr std::uint64_t junk = 0xa5a5'a5a5'a5a5'a5a5;

using Slot = std::uint32_t;
inline constexpr Slot true_slot = 0;
// Three slots each, for x, y and z.
inline constexpr Slot tid_slot = 1, ntid_slot = 4, ctaid_slot = 7, nctaid_slot = 10, first_free_slot = 13;

class Thread;
struct Instruction;
using Handler = void (*)(Thread&, const Instruction&);

struct Instruction {
  Handler run = nullptr;
  Slot guard = true_slot;
  std::array<Slot, 5> operands{};  // in the order written
  std::int32_t immediate = 0;      // a displacement, the index of a branch's target, or a comparison
  bool guard_is_negated = false;
  std::uint8_t operand_count = 0;
  std::uint32_t line = 0;
};

// The parameters, or static shared or local memory. Addresses lie far apart, so that overruns are caught.
class Segment {
 public:
  struct Variable {
    std::uint64_t address, offset, size;
  };

  // Gives its address, which is no better aligned than was asked.
  std::uint64_t declare(std::uint64_t size, std::uint64_t alignment);
  // Throws unless all of the access is inside one variable.
  std::uint64_t offset_of(std::uint64_t address, std::uint64_t size) const;

  const std::vector<Variable>& variables() const { return variables_; }
  std::uint64_t size() const { return size_; }

 private:
  std::vector<Variable> variables_;
  std::uint64_t size_ = 0;
};

// Above every static variable.
inline constexpr std::uint64_t dynamic_shared_base = std::uint64_t{1} << 31;

struct Entry {
  std::vector<Instruction> code;
  std::vector<std::uint64_t> initial_slots;
  Segment parameters, locals, shared;
  std::uint64_t dynamic_shared_address = dynamic_shared_base;
  std::array<unsigned, 3> required_block{};  // zeros for any
};

struct Program {
  int version = 0;                     // 10 * major + minor
  int target = 0;                      // 50 for sm_50
  std::vector<std::uint64_t> globals;  // the allocations of its variables
  std::map<std::string, Entry, std::less<>> entries;
};

}  // namespace fake_cuda
