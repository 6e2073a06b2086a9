#include "backends/cpu/object_file.hpp"

#include <cmath>
#include <cstring>
#include <map>
#include <vector>

#include "ir/type.hpp"
#include "platform/failure.hpp"
#include "platform/text.hpp"

namespace isokern::backends::cpu {
namespace {

// The parts of 64-bit ELF that a relocatable object needs.
struct Section {
  std::uint32_t name, type;
  std::uint64_t flags, address, offset, size;
  std::uint32_t link, info;
  std::uint64_t alignment, entry_size;
};
struct Symbol {
  std::uint32_t name;
  std::uint8_t info, visibility;
  std::uint16_t section;
  std::uint64_t value, size;
};
struct Relocation {
  std::uint64_t offset;
  std::uint32_t type, symbol;
  std::int64_t addend;
};
constexpr std::uint32_t symbol_table = 2, relocation_table = 4, zeros_only = 8, occupies_memory = 2;
constexpr std::size_t section_table_field = 40, section_count_field = 60;
constexpr std::uint64_t largest_section = INT32_MAX;  // the reach of the code's relative addresses

bool is_loaded(const Section& section) { return (section.flags & occupies_memory) != 0; }

void require_sound(bool is_sound) {
  if (!is_sound) internal_error("a kernel's object file is malformed");
}

std::string_view part_of(std::string_view object, std::uint64_t offset, std::uint64_t size) {
  require_sound(offset <= object.size() && size <= object.size() - offset);
  return object.substr(offset, size);
}

template <class T>
const T& entry_of(const std::vector<T>& table, std::uint64_t index) {
  require_sound(index < table.size());
  return table[index];
}

template <class T>
T read_at(std::string_view object, std::uint64_t offset) {
  T value{};
  const std::string_view bytes = part_of(object, offset, sizeof value);
  std::memcpy(&value, bytes.data(), bytes.size());
  return value;
}

template <class T>
std::vector<T> read_table(std::string_view object, std::uint64_t offset, std::uint64_t bytes) {
  std::vector<T> table;
  for (std::uint64_t at = 0; at < bytes; at += sizeof(T)) table.push_back(read_at<T>(object, offset + at));
  return table;
}

template <class Function>
std::uintptr_t address_of(Function* function) {
  return reinterpret_cast<std::uintptr_t>(function);
}

// What LLVM calls where the processor has no instruction. Each has only one right result.
std::uintptr_t find_helper(std::string_view name) {
#ifdef __SIZEOF_INT128__
  // It may widen a quotient that feeds a high product.
  if (name == "__udivti3") return address_of(+[](__uint128_t a, __uint128_t b) { return a / b; });
  if (name == "__umodti3") return address_of(+[](__uint128_t a, __uint128_t b) { return a % b; });
#endif
  const std::map<std::string_view, std::uintptr_t> helpers{
      {"floorf", address_of(::floorf)},         {"floor", address_of<double(double)>(::floor)},
      {"ceilf", address_of(::ceilf)},           {"ceil", address_of<double(double)>(::ceil)},
      {"truncf", address_of(::truncf)},         {"trunc", address_of<double(double)>(::trunc)},
      {"nearbyintf", address_of(::nearbyintf)}, {"nearbyint", address_of<double(double)>(::nearbyint)},
      {"memset", address_of(::memset)},         {"memcpy", address_of(::memcpy)},
      {"memmove", address_of(::memmove)}};
  const auto found = helpers.find(name);
  if (found == helpers.end()) internal_error(format("a compiled kernel calls $", name));
  return found->second;
}

// A helper may be too far off for a call, so calls go to a jump through the address stored after it.
struct Stub {
  std::uint64_t jump, address;
};

template <class T>
void write_at(char* place, T value) {
  std::memcpy(place, &value, sizeof value);
}

#ifdef __aarch64__

constexpr std::uint64_t stub_jump = 0xd61f0200'58000050;  // ldr x16, .+8; br x16

void relocate(std::uint32_t type, char* place, std::uint64_t target) {
  const auto from = reinterpret_cast<std::uintptr_t>(place);
  const auto set_bits = [&](std::uint64_t value, unsigned width, unsigned shift) {
    std::uint32_t instruction = 0;
    std::memcpy(&instruction, place, sizeof instruction);
    write_at(place, static_cast<std::uint32_t>(instruction | (value & ((1U << width) - 1)) << shift));
  };
  const auto set_page_offset = [&](unsigned scale) { set_bits((target & 0xfff) >> scale, 12, 10); };
  const std::uint64_t pages = (target >> 12) - (from >> 12);
  switch (type) {
    case 257: return write_at(place, target);                                     // ABS64
    case 261: return write_at(place, static_cast<std::uint32_t>(target - from));  // PREL32
    case 275: set_bits(pages, 2, 29); return set_bits(pages >> 2, 19, 5);         // ADR_PREL_PG_HI21
    case 277:                                                                     // ADD_ABS_LO12_NC
    case 278: return set_page_offset(0);                                          // LDST8_ABS_LO12_NC
    case 284: return set_page_offset(1);
    case 285: return set_page_offset(2);
    case 286: return set_page_offset(3);
    case 299: return set_page_offset(4);                     // LDST128_ABS_LO12_NC
    case 282:                                                // JUMP26
    case 283: return set_bits((target - from) >> 2, 26, 0);  // CALL26
    default: internal_error(format("a compiled kernel has a relocation of type $", type));
  }
}

#else

constexpr std::uint64_t stub_jump = 0xcccc'00000002'25ff;  // jmp [rip + 2]

void relocate(std::uint32_t type, char* place, std::uint64_t target) {
  constexpr std::uint32_t absolute = 1, relative = 2, call = 4;
  if (type == absolute) return write_at(place, target);
  if (type != relative && type != call)
    internal_error(format("a compiled kernel has a relocation of type $", type));
  write_at(place, static_cast<std::uint32_t>(target - reinterpret_cast<std::uintptr_t>(place)));
}

#endif

}  // namespace

LoadedObject::LoadedObject(std::string_view object, std::string_view entry_name) {
  auto sections = read_table<Section>(object, read_at<std::uint64_t>(object, section_table_field),
                                      read_at<std::uint16_t>(object, section_count_field) * sizeof(Section));
  std::vector<Symbol> symbols;
  std::string_view names;
  std::uint64_t size = 0;
  for (Section& section : sections) {
    if (section.type == symbol_table) {
      symbols = read_table<Symbol>(object, section.offset, section.size);
      const Section& strings = entry_of(sections, section.link);
      names = part_of(object, strings.offset, strings.size);
    }
    if (!is_loaded(section)) continue;
    require_sound(section.size <= largest_section && section.alignment <= largest_section);
    section.address = ir::round_up(size, std::max<std::uint64_t>(section.alignment, 1));
    size = section.address + section.size;
  }
  const std::uint64_t stubs = ir::round_up(size, sizeof(Stub));
  memory_ = std::make_unique<platform::CodeMemory>(stubs + symbols.size() * sizeof(Stub));
  char* const base = memory_->data();

  std::vector<char*> addresses;
  for (const Symbol& symbol : symbols) {
    require_sound(symbol.name < names.size());
    const std::string_view rest = names.substr(symbol.name), name = rest.substr(0, rest.find('\0'));
    char* address = nullptr;
    if (symbol.section < sections.size() && is_loaded(sections[symbol.section])) {
      require_sound(symbol.value <= sections[symbol.section].size);
      address = base + sections[symbol.section].address + symbol.value;
    }
    if (symbol.section == 0 && !name.empty()) {
      address = base + stubs + addresses.size() * sizeof(Stub);
      write_at(address, Stub{stub_jump, find_helper(name)});
    }
    if (name == entry_name) entry_ = address;
    addresses.push_back(address);
  }
  if (entry_ == nullptr) internal_error("a compiled kernel has no entry");

  for (const Section& section : sections) {
    if (is_loaded(section) && section.type != zeros_only)
      part_of(object, section.offset, section.size).copy(base + section.address, section.size);
  }
  for (const Section& section : sections) {
    if (section.type != relocation_table || !is_loaded(entry_of(sections, section.info))) continue;
    for (const Relocation& entry : read_table<Relocation>(object, section.offset, section.size)) {
      // The stubs follow, so one that starts in its section ends in the mapping.
      require_sound(entry.offset < sections[section.info].size);
      relocate(entry.type, base + sections[section.info].address + entry.offset,
               reinterpret_cast<std::uintptr_t>(entry_of(addresses, entry.symbol)) + entry.addend);
    }
  }
  memory_->seal();
}

}  // namespace isokern::backends::cpu
