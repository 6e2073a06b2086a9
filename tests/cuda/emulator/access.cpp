// ld, st and cvta.
#include <cstring>

#include "cuda/emulator/block.hpp"
#include "cuda/emulator/fault.hpp"
#include "cuda/emulator/statement.hpp"

namespace fake_cuda {
namespace {

// Where these lie among generic addresses. Global memory lies above them, at its own addresses.
constexpr std::uint64_t local_window = std::uint64_t{1} << 56, shared_window = 2 * local_window;

bool is_local(std::uint64_t generic) { return generic - local_window < local_window; }
bool is_shared(std::uint64_t generic) { return generic - shared_window < local_window; }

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
  if (space == Space::shared) return thread.block().shared_bytes_at(address, size);
  if (space == Space::generic && is_shared(address))
    return thread.block().shared_bytes_at(address - shared_window, size);
  return is_coherent ? launch.memory->bytes_at(address, size)
                     : launch.memory->unchanged_bytes_at(address, size);
}

template <Space space>
std::byte* bytes_to_store(Thread& thread, std::uint64_t address, std::uint64_t size) {
  if (space == Space::local) return thread.local_bytes_at(address, size);
  if (space == Space::generic && is_local(address))
    return thread.local_bytes_at(address - local_window, size);
  if (space == Space::shared) return thread.block().shared_bytes_at(address, size);
  if (space == Space::generic && is_shared(address))
    return thread.block().shared_bytes_at(address - shared_window, size);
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
  thread.block().note_progress();
  std::byte* bytes = bytes_to_store<space>(
      thread, aligned_address(thread, access.operands[0], access.immediate, size), size);
  for (std::size_t i = 0; i < count; ++i) {
    const T value = thread.get<T>(access.operands[i + 1]);
    std::memcpy(bytes + i * sizeof(T), &value, sizeof(T));
  }
}

template <class T, Space space>
void load_volatile(Thread& thread, const Instruction& access) {
  load<T, space>(thread, access);
  thread.yield_at_next_jump();
}

Space take_space(Statement& in) {
  if (in.take("shared")) return Space::shared;
  if (in.take("global")) return Space::global;
  if (in.take("local")) return Space::local;
  return in.take("param") ? Space::parameter : Space::generic;
}

template <class T>
Handler handler(bool loads, Space space, bool is_coherent, bool is_volatile) {
  if (is_volatile && loads)
    return space == Space::shared ? load_volatile<T, Space::shared> : load_volatile<T, Space::global>;
  if (!is_coherent) return load<T, Space::global, false>;
  switch (space) {
    case Space::global: return loads ? load<T, Space::global> : store<T, Space::global>;
    case Space::shared: return loads ? load<T, Space::shared> : store<T, Space::shared>;
    case Space::local: return loads ? load<T, Space::local> : store<T, Space::local>;
    case Space::parameter: return loads ? load<T, Space::parameter> : nullptr;
    default: return loads ? load<T, Space::generic> : store<T, Space::generic>;
  }
}

void decode_transfer(Statement& in, bool loads) {
  const bool is_volatile = in.take("volatile");
  const Space space = take_space(in);
  if (is_volatile && space != Space::global && space != Space::shared) in.refuse();
  const bool is_coherent = !(loads && !is_volatile && space == Space::global && in.take("nc"));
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
      moved, [&]<class T>(T) { in.run_with(handler<T>(loads, space, is_coherent, is_volatile)); });
}

void decode_cvta(Statement& in) {
  const bool from_generic = in.take("to");
  const Space space = take_space(in);
  if (in.take_type() != type_of<std::uint64_t>) in.refuse();
  in.allow_addresses();
  if (space == Space::global) {
    in.compute(
        [](std::uint64_t address) { return is_local(address) || is_shared(address) ? junk : address; });
  } else if (space == Space::shared && from_generic) {
    in.compute([](std::uint64_t address) { return address - shared_window; });
  } else if (space == Space::shared) {
    in.compute([](std::uint64_t address) { return address + shared_window; });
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
