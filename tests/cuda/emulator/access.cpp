// ld, st and cvta.
#include <cstring>

#include "cuda/emulator/fault.hpp"
#include "cuda/emulator/statement.hpp"

namespace fake_cuda {
namespace {

// Where local memory lies among generic addresses. Global memory lies above it, at its own addresses.
constexpr std::uint64_t local_window = std::uint64_t{1} << 56;

bool is_local(std::uint64_t generic) { return generic - local_window < local_window; }

std::uint64_t aligned_address(const Thread& thread, Slot base, std::int32_t displacement,
                              std::uint64_t size) {
  const std::uint64_t address = thread.get<std::uint64_t>(base) + displacement;
  require((address & (size - 1)) == 0, misaligned_address, "an access is misaligned");
  return address;
}

template <Space space, bool is_coherent>
const std::byte* bytes_to_load(Thread& thread, std::uint64_t address, std::uint64_t size) {
  const Launch& launch = thread.launch();
  if (space == Space::parameter) return &launch.parameters[launch.entry->parameters.offset_of(address, size)];
  if (space == Space::local) return thread.local_bytes_at(address, size);
  if (space == Space::generic && is_local(address))
    return thread.local_bytes_at(address - local_window, size);
  return is_coherent ? launch.memory->bytes_at(address, size)
                     : launch.memory->unchanged_bytes_at(address, size);
}

template <Space space>
std::byte* bytes_to_store(Thread& thread, std::uint64_t address, std::uint64_t size) {
  if (space == Space::local) return thread.local_bytes_at(address, size);
  if (space == Space::generic && is_local(address))
    return thread.local_bytes_at(address - local_window, size);
  return thread.launch().memory->bytes_to_store(address, size);
}

template <class T, Space space, bool is_coherent = true>
void load(Thread& thread, const Instruction& access) {
  const std::size_t count = access.operand_count - 1, size = count * sizeof(T);
  const std::uint64_t address = aligned_address(thread, access.operands[count], access.immediate, size);
  const std::byte* bytes = bytes_to_load<space, is_coherent>(thread, address, size);
  for (std::size_t i = 0; i < count; ++i) {
    T value;
    std::memcpy(&value, bytes + i * sizeof(T), sizeof(T));
    thread.set(access.operands[i], value);
  }
}

template <class T, Space space>
void store(Thread& thread, const Instruction& access) {
  const std::size_t count = access.operand_count - 1, size = count * sizeof(T);
  std::byte* bytes = bytes_to_store<space>(
      thread, aligned_address(thread, access.operands[0], access.immediate, size), size);
  for (std::size_t i = 0; i < count; ++i) {
    const T value = thread.get<T>(access.operands[i + 1]);
    std::memcpy(bytes + i * sizeof(T), &value, sizeof(T));
  }
}

Space take_space(Statement& in) {
  if (in.take("global")) return Space::global;
  if (in.take("local")) return Space::local;
  return in.take("param") ? Space::parameter : Space::generic;
}

template <class T>
Handler handler(bool loads, Space space, bool is_coherent) {
  if (!is_coherent) return load<T, Space::global, false>;
  switch (space) {
    case Space::global: return loads ? load<T, Space::global> : store<T, Space::global>;
    case Space::local: return loads ? load<T, Space::local> : store<T, Space::local>;
    case Space::parameter: return loads ? load<T, Space::parameter> : nullptr;
    default: return loads ? load<T, Space::generic> : store<T, Space::generic>;
  }
}

void decode_transfer(Statement& in, bool loads) {
  const Space space = take_space(in);
  const bool is_coherent = !(loads && space == Space::global && in.take("nc"));
  const unsigned count = in.take("v2") ? 2 : in.take("v4") ? 4 : 1;
  const Type type = in.take_type();
  if (count * type.width > 128) in.refuse();

  in.allow_wider_registers();
  if (!loads) in.address(space);
  if (count > 1) in.open_vector();
  for (unsigned i = 0; i < count; ++i) loads ? in.result(type) : in.source(type);
  if (count > 1) in.close_vector();
  if (loads) in.address(space);

  const Type moved = type.kind == Type::floating ? Type{Type::untyped, type.width} : type;
  in.dispatch<std::int8_t, std::uint8_t, std::int16_t, std::uint16_t, std::int32_t, std::uint32_t,
              std::int64_t, std::uint64_t>(
      moved, [&]<class T>(T) { in.run_with(handler<T>(loads, space, is_coherent)); });
}

void decode_cvta(Statement& in) {
  const bool from_generic = in.take("to");
  const Space space = take_space(in);
  if (in.take_type() != type_of<std::uint64_t>) in.refuse();
  in.allow_addresses();
  if (space == Space::global) {
    in.compute([](std::uint64_t address) { return is_local(address) ? junk : address; });
  } else if (space == Space::local && from_generic) {
    in.compute([](std::uint64_t address) { return address - local_window; });
  } else if (space == Space::local) {
    in.compute([](std::uint64_t address) { return address + local_window; });
  }
}

}  // namespace

bool decode_access(Statement& in) {
  if (in.opcode() == "ld" || in.opcode() == "st") {
    decode_transfer(in, in.opcode() == "ld");
  } else if (in.opcode() == "cvta") {
    decode_cvta(in);
  } else {
    return false;
  }
  return true;
}

}  // namespace fake_cuda
