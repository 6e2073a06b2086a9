#include "algorithms/elements.hpp"

#include <algorithm>
#include <cstring>
#include <span>

namespace isokern::algorithms {
namespace {

TypedArray allocate(const Layout& layout, std::uint64_t length, runtime::Storage::Contents contents) {
  if (length > INT64_MAX / layout.size) refuse("an array cannot have 2^63 bytes or more");
  const std::uint64_t bytes = length * layout.size;
  return {ik_array{std::make_shared<runtime::Storage>(bytes, contents), 0, bytes}, layout};
}

}  // namespace

Layout Layout::of(const Types& types) {
  Layout layout;
  for (const Type type : types) {
    const auto offset = static_cast<std::uint32_t>(ir::round_up(layout.size, size_of(type)));
    layout.fields.push_back({type, offset});
    layout.size = offset + size_of(type);
  }
  layout.size = static_cast<std::uint32_t>(ir::round_up(layout.size, layout.alignment()));
  return layout;
}

Types Layout::types() const {
  Types all;
  for (const Field& field : fields) all.push_back(field.type);
  return all;
}

std::uint32_t Layout::alignment() const {
  std::uint32_t widest = 1;
  for (const Field& field : fields) widest = std::max(widest, size_of(field.type));
  return widest;
}

Type Layout::number_type(std::string_view what) const {
  if (fields.size() != 1 || size != size_of(fields[0].type))
    refuse("$ must be plain numbers, not $", what, text());
  return fields[0].type;
}

std::string Layout::text() const {
  if (fields.size() == 1 && size == size_of(fields[0].type)) return std::string(name_of(fields[0].type));
  const auto show = [](const Field& field) { return format("$ at $", name_of(field.type), field.offset); };
  return format("{$} in $ bytes", join(fields, ", ", show), size);
}

std::string Extents::text() const {
  const auto show = [](std::uint64_t extent) { return std::to_string(extent); };
  return "(" + join(std::span(extents).last(rank), ", ", show) + ")";
}

Extents broadcast(const Extents& a, const Extents& b) {
  Extents both{std::max(a.rank, b.rank), {}};
  std::uint64_t room = INT64_MAX;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    if (a[axis] != b[axis] && a[axis] != 1 && b[axis] != 1)
      refuse("the shapes $ and $ do not match", a.text(), b.text());
    both.extents[axis] = a[axis] == 1 ? b[axis] : a[axis];
    room /= std::max<std::uint64_t>(both[axis], 1);
  }
  if (room == 0) refuse("the shapes $ and $ together have 2^63 elements or more", a.text(), b.text());
  return both;
}

TypedArray TypedArray::unspecified(const Layout& layout, std::uint64_t length) {
  return allocate(layout, length, runtime::Storage::Contents::unspecified);
}

TypedArray TypedArray::zeros(const Layout& layout, std::uint64_t length) {
  return allocate(layout, length, runtime::Storage::Contents::zeros);
}

std::vector<std::int64_t> TypedArray::read_integers() const {
  std::vector<std::int64_t> numbers(array.size / sizeof(std::int64_t));
  const std::lock_guard lock(array.storage->mutex);
  const std::uint64_t address =
      array.storage->make_valid(runtime::MemorySpace::host(), {"an algorithm needs a result"}) + array.offset;
  std::memcpy(numbers.data(), runtime::host_pointer(address), array.size);
  return numbers;
}

}  // namespace isokern::algorithms
