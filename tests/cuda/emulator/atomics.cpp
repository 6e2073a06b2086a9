// atom.
#include <algorithm>
#include <cstring>

#include "cuda/emulator/block.hpp"
#include "cuda/emulator/fault.hpp"
#include "cuda/emulator/nan.hpp"
#include "cuda/emulator/statement.hpp"

namespace fake_cuda {
namespace {

using std::int32_t, std::int64_t, std::uint32_t, std::uint64_t;

float flushed(float value) {
  return std::fpclassify(value) == FP_SUBNORMAL ? std::copysign(0.0F, value) : value;
}

// Update takes the old value and the two operands after the address.
template <class T, Space space, class Update>
void atom(Thread& thread, const Instruction& access) {
  const uint64_t address = thread.get<uint64_t>(access.operands[1]) + access.immediate;
  require(address % sizeof(T) == 0, misaligned_address, "an access is misaligned");
  std::byte* bytes = space == Space::shared ? thread.block().shared_bytes_at(address, sizeof(T))
                                            : thread.launch().memory->bytes_to_store(address, sizeof(T));
  std::array<std::byte, sizeof(T)> held{};
  std::memcpy(held.data(), bytes, sizeof(T));
  const auto old = std::bit_cast<T>(held);
  const T updated = Update()(old, thread.get<T>(access.operands[2]), thread.get<T>(access.operands[3]));
  std::memcpy(bytes, &updated, sizeof(T));
  thread.set(access.operands[0], old);
  if (std::memcmp(held.data(), bytes, sizeof(T)) != 0) {
    thread.block().note_progress();
  } else {
    thread.yield_at_next_jump();
  }
}

template <class... Types, class Update>
void bind(Statement& in, Space space, bool is_untyped, unsigned sources, Update /*update*/) {
  const Type type = in.take_type();
  if ((type.kind == Type::untyped) != is_untyped) in.refuse();
  in.result(type);
  in.address(space);
  for (unsigned i = 0; i < sources; ++i) in.source(type);
  in.dispatch<Types...>(type, [&]<class T>(T) {
    in.run_with(space == Space::shared ? atom<T, Space::shared, Update> : atom<T, Space::global, Update>);
  });
}

void decode_add(Statement& in, Space space) {
  if (!in.is_floating()) {
    bind<uint32_t, int32_t, uint64_t>(in, space, false, 1, [](auto old, auto a, auto) {
      return static_cast<decltype(old)>(static_cast<uint64_t>(old) + static_cast<uint64_t>(a));
    });
  } else if (space == Space::shared) {
    bind<float, double>(in, space, false, 1, [](auto old, auto a, auto) { return canonical(old + a); });
  } else {
    // In global memory, single precision has no subnormals.
    bind<float, double>(in, space, false, 1, []<class T>(T old, T a, T) {
      if constexpr (sizeof(T) == 4) {
        return canonical(flushed(flushed(old) + flushed(a)));
      } else {
        return old + a;
      }
    });
  }
}

}  // namespace

bool decode_atomic(Statement& in) {
  if (in.opcode() != "atom") return false;
  in.take("sys");
  const Space space = in.take("shared") ? Space::shared : Space::global;
  if (space == Space::global && !in.take("global")) in.refuse();
  const auto on_bits = [&](unsigned sources, auto update) {
    bind<uint32_t, uint64_t>(in, space, true, sources, update);
  };
  const auto on_integers = [&](auto update) {
    bind<uint32_t, int32_t, uint64_t, int64_t>(in, space, false, 1, update);
  };
  if (in.take("add")) {
    decode_add(in, space);
  } else if (in.take("min")) {
    on_integers([](auto old, auto a, auto) { return std::min(old, a); });
  } else if (in.take("max")) {
    on_integers([](auto old, auto a, auto) { return std::max(old, a); });
  } else if (in.take("and")) {
    on_bits(1, [](auto old, auto a, auto) { return old & a; });
  } else if (in.take("or")) {
    on_bits(1, [](auto old, auto a, auto) { return old | a; });
  } else if (in.take("xor")) {
    on_bits(1, [](auto old, auto a, auto) { return old ^ a; });
  } else if (in.take("exch")) {
    on_bits(1, [](auto, auto a, auto) { return a; });
  } else if (in.take("cas")) {
    on_bits(2, [](auto old, auto expected, auto wanted) { return old == expected ? wanted : old; });
  }
  return true;
}

}  // namespace fake_cuda
