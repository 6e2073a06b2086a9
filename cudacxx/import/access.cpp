#include "import/access.hpp"

#include <algorithm>
#include <bit>

namespace isokern::cudacxx {
namespace {

constexpr std::uint64_t widest_alignment = 16, longest_unrolled = 64;

std::uint64_t alignment_at(std::uint64_t alignment, std::uint64_t bytes) {
  return std::uint64_t{1} << std::countr_zero(alignment | bytes);
}

// Other items can only write global and shared memory.
bool is_watched(const Access& access) {
  const ik_type space = access.pointer.type;
  if (!access.is_volatile || space == IK_PTR_PRIVATE || space == IK_PTR_CONSTANT || space == IK_PTR_PARAMETER)
    return false;
  require_atomic_space(access.pointer);
  return true;
}

Immediates volatile_order(const Access& access) {
  return {IK_RELAXED, access.pointer.type == IK_PTR_SHARED ? IK_SCOPE_GROUP : IK_SCOPE_SYSTEM};
}

// Atomic loads are of whole words.
Value load_from_word(const Access& from, ik_type type) {
  const Value skipped = apply("and", {convert(from.pointer, IK_I64, Sign::is_unsigned), constant(IK_I64, 3)});
  const Value word = load({offset(from.pointer, apply("neg", {skipped}), 1), 4, true}, IK_I32);
  return convert(apply("shr", {word, apply("mul", {convert(skipped, IK_I32), constant(IK_I32, 8)})}), type);
}

// The widest pieces that divide the length and suit the alignment.
ik_type piece_type(std::uint64_t alignment, const Length& length) {
  return integer_type(alignment_at(std::min<std::uint64_t>(alignment, 8), length.known.value_or(1)));
}

Value piece_count(const Length& length, ik_type piece) {
  return length.known ? constant(IK_I64, *length.known / size_of(piece)) : length.bytes;
}

bool is_short(const Length& length, ik_type piece) {
  return length.known && *length.known / size_of(piece) <= longest_unrolled;
}

Access piece_at(const Access& access, Value index, ik_type piece) {
  return {offset(access.pointer, index, size_of(piece)), size_of(piece), access.is_volatile};
}

}  // namespace

Access Access::at(std::uint64_t bytes) const {
  return {displaced(pointer, bytes), alignment_at(alignment, bytes), is_volatile};
}

void require_atomic_space(Value pointer) {
  if (pointer.type == IK_PTR_GLOBAL || pointer.type == IK_PTR_SHARED) return;
  throw Refusal(pointer.type == IK_PTR
                    ? "an atomic or volatile access needs a pointer that is known to be global, or known "
                      "to be shared, and this one may be either"
                    : "an atomic operation needs global or shared memory");
}

Value load(const Access& from, ik_type type) {
  const unsigned size = size_of(type);
  if (type == IK_BOOL) return convert(load(from, IK_I8), IK_BOOL);
  if (is_pointer(type)) return reinterpret(load(from, IK_I64), type);
  if (from.alignment < size) {
    const ik_type whole = integer_type(size), half = integer_type(size / 2);
    const Value low = convert(load(from, half), whole, Sign::is_unsigned);
    const Value high = convert(load(from.at(size / 2), half), whole);
    return reinterpret(apply("or", {low, apply("shl", {high, constant(whole, width_of(half))})}), type);
  }
  if (!is_watched(from))
    return operation("load", type, {from.pointer}, {std::min(from.alignment, widest_alignment)});
  return size < 4 ? load_from_word(from, type)
                  : operation("atomic_load", type, {from.pointer}, volatile_order(from));
}

void store(const Access& to, Value value) {
  const unsigned size = size_of(value.type);
  if (value.type == IK_BOOL) return store(to, convert(value, IK_I8));
  if (is_pointer(value.type)) return store(to, reinterpret(value, IK_I64));
  if (to.alignment < size) {
    const ik_type whole = integer_type(size), half = integer_type(size / 2);
    const Value bits = reinterpret(value, whole);
    store(to, convert(bits, half));
    store(to.at(size / 2), convert(apply("shr", {bits, constant(whole, width_of(half))}), half));
  } else if (is_watched(to) && size >= 4) {
    operation("atomic_store", IK_VOID, {to.pointer, value}, volatile_order(to));
  } else {
    operation("store", IK_VOID, {to.pointer, value}, {std::min(to.alignment, widest_alignment)});
  }
}

void copy_memory(const Access& to, const Access& from, const Length& length, bool may_overlap) {
  const ik_type piece = piece_type(std::min(to.alignment, from.alignment), length);
  if (is_short(length, piece)) {
    // With all the loads first, neighbours can be merged, and overlap does no harm.
    Values pieces;
    for (std::uint64_t at = 0; at < *length.known; at += size_of(piece))
      pieces.push_back(load(from.at(at), piece));
    for (std::size_t i = 0; i < pieces.size(); ++i) store(to.at(i * size_of(piece)), pieces[i]);
    return;
  }
  const Value count = piece_count(length, piece);
  const bool backwards_if_later =
      may_overlap && from.pointer.type != IK_PTR_PARAMETER && from.pointer.type != IK_PTR_CONSTANT;
  repeat(count, [&](Value index) {
    if (backwards_if_later) {
      const ik_type space = to.pointer.type == from.pointer.type ? to.pointer.type : IK_PTR;
      const Value from_end = apply("sub", {apply("sub", {count, constant(IK_I64, 1)}), index});
      index =
          select(compare("lt", convert(from.pointer, space), convert(to.pointer, space)), from_end, index);
    }
    store(piece_at(to, index, piece), load(piece_at(from, index, piece), piece));
  });
}

void fill_memory(const Access& to, Value byte, const Length& length) {
  const ik_type piece = piece_type(to.alignment, length);
  const Value bits =
      apply("mul", {convert(byte, piece, Sign::is_unsigned), constant(piece, 0x0101'0101'0101'0101)});
  if (!is_short(length, piece))
    return repeat(piece_count(length, piece), [&](Value index) { store(piece_at(to, index, piece), bits); });
  for (std::uint64_t at = 0; at < *length.known; at += size_of(piece)) store(to.at(at), bits);
}

}  // namespace isokern::cudacxx
