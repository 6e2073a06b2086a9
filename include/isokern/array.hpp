#pragma once

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "isokern/array_operators.hpp"
#include "isokern/device.hpp"
#include "isokern/guard.hpp"
#include "isokern/queue.hpp"

namespace isokern {

// Elements that follow the kernels which use them, and are copied only when the other side has newer ones.
// An Array can be moved. To copy one, say clone(); to share one, take a slice().
template <class T, std::size_t Rank>
class Array : public detail::ArrayOperators<T, Rank> {
  static_assert(std::is_trivially_copyable_v<T> && !std::is_const_v<T> && !std::is_pointer_v<T>,
                "isokern: an Array holds numbers or trivially copyable structs, without const");

  // Without <ranges>, which would add a tenth to the time that a file takes to compile.
  template <class Range>
  static constexpr bool holds_elements = requires(const Range& elements) {
    std::ranges::size(elements);
    std::ranges::end(elements);
    requires std::same_as<std::iter_value_t<decltype(std::ranges::begin(elements))>, T>;
  };

 public:
  using value_type = T;

  Array() : Array(Shape<Rank>()) {}

  // Zeros: Array<float> x(n); Array<float, 2> image({rows, columns});
  explicit Array(const Shape<Rank>& shape, const ik_position& position = detail::here()) : shape_(shape) {
    adopt(ik_array_create, byte_size(shape, position));
  }
  // Array<float> x{1, 2, 3}; As with std::vector, braces give elements, so x{5} has one.
  Array(const std::initializer_list<T>& elements)
    requires(Rank == 1)
      : Array(elements, Shape<1>(elements.size())) {}
  // x({5}) reads as a shape, and would give elements. Only braces within parentheses leave List at its
  // default.
  template <class List = const std::initializer_list<T>>
    requires(Rank == 1 && std::is_arithmetic_v<T> && std::same_as<List, const std::initializer_list<T>>)
  explicit Array(List&& /*numbers*/) {  // NOLINT(bugprone-forwarding-reference-overload)
    static_assert(detail::never<List>,
                  "isokern: with one axis, say x(n) for a length or x{a, b} for elements; "
                  "for a shape, give the rank: ik::Array<T, 2> x({rows, columns})");
  }

  // A copy of a vector, a span or any other sized range.
  template <class Range>
    requires(Rank == 1 && holds_elements<Range>)
  explicit Array(const Range& elements) : Array(elements, Shape<1>(std::ranges::size(elements))) {}
  template <class Range>
    requires holds_elements<Range>
  Array(const Range& elements, const Shape<Rank>& shape, const ik_position& position = detail::here())
      : Array(shape, position) {
    require_size(std::ranges::size(elements), shape, position);
    const Guard<T, Rank> host = overwrite();
    std::ranges::copy(elements, host.begin());
  }

  // Not filled first, for when a kernel will write every element.
  static Array unspecified(const Shape<Rank>& shape, const ik_position& position = detail::here()) {
    Array array(Unset(), shape);
    array.adopt(ik_array_create_unspecified, byte_size(shape, position));
    return array;
  }

  // Runs the expression's kernel.
  template <class U>
  Array(Expression<U, Rank> expression, const ik_position& position = detail::here())
      : Array(unspecified(expression.shape(), position)) {
    assign(std::move(expression), position);
  }

  // Uses the caller's memory as the host's copy. While the array lives, touch that memory only under a guard.
  // It receives the latest contents when the array and its slices are gone.
  static Array wrap(std::span<T> memory, const Shape<Rank>& shape,
                    const ik_position& position = detail::here()) {
    require_size(memory.size(), shape, position);
    Array array(Unset(), shape);
    array.adopt(ik_array_wrap, memory.data(), byte_size(shape, position));
    array.is_view_ = true;
    return array;
  }
  static Array wrap(std::span<T> memory)
    requires(Rank == 1)
  {
    return wrap(memory, memory.size());
  }

  // Takes over a handle from the C API, to an array of this shape.
  static Array from_handle(ik_array* owned, const Shape<Rank>& shape) {
    Array array(Unset(), shape);
    array.handle_.reset(owned);
    return array;
  }

  // The same, for a handle to elements that something else shares.
  static Array view_of_handle(ik_array* owned, const Shape<Rank>& shape) {
    Array array = from_handle(owned, shape);
    array.is_view_ = true;
    return array;
  }

  static std::uint64_t byte_size(const Shape<Rank>& shape, const ik_position& position) {
    std::uint64_t bytes = sizeof(T);
    for (std::size_t axis = 0; axis < Rank; ++axis) {
      if (shape[axis] != 0 && bytes > INT64_MAX / shape[axis]) {
        detail::reject(position, "an array cannot have 2^63 bytes or more");
      }
      bytes *= shape[axis];
    }
    return bytes;
  }

  Array(Array&& other) noexcept
      : handle_(std::move(other.handle_)),
        shape_(std::exchange(other.shape_, {})),
        is_view_(std::exchange(other.is_view_, false)),
        is_read_only_(std::exchange(other.is_read_only_, false)) {}
  // Makes this name the other array. Where a store into shared elements was surely meant, it throws instead.
  // NOLINTNEXTLINE(performance-noexcept-move-constructor,bugprone-exception-escape)
  Array& operator=(Array&& other) & {
    if (is_view_ && !other.is_view_ && shape_ == other.shape_ && !empty()) {
      throw Error(IK_ERROR_ARGUMENT,
                  "`=` would part this array from the elements that it shares, and leave those unchanged; "
                  "use x.assign(y) to store into them, or x = {} first to let them go");
    }
    handle_ = std::move(other.handle_);
    shape_ = std::exchange(other.shape_, {});
    is_view_ = std::exchange(other.is_view_, false);
    is_read_only_ = std::exchange(other.is_read_only_, false);
    return *this;
  }
  Array(const Array&) = delete;                 // isokern: say x.clone()
  Array& operator=(const Array&) & = delete;    // isokern: say x.assign(y), or x = y.clone()
  Array& operator=(Array&& other) && = delete;  // isokern: to store into a slice, say slice.assign(y)
  template <Scalar N>
  Array& operator=(N value) = delete;  // isokern: to fill an array, say x.assign(value)
  ~Array() = default;

  // Stores an array, an expression or a value into the elements, with broadcasting.
  template <class Source>
  void assign(Source&& source, const ik_position& position = detail::here()) {
    detail::store_into(*this, std::forward<Source>(source), position);
  }
  // The same, except that an empty array takes the expression's shape.
  template <class U, std::size_t SourceRank>
  Array& operator=(Expression<U, SourceRank> expression) {
    const ik_position position = expression.position();
    if constexpr (SourceRank == Rank) {
      if (shape_ == Shape<Rank>() && !is_view_) return *this = Array(std::move(expression), position);
    }
    assign(std::move(expression), position);
    return *this;
  }

  std::size_t size() const { return shape_.size(); }
  bool empty() const { return size() == 0; }
  const Shape<Rank>& shape() const { return shape_; }
  std::size_t extent(std::size_t axis) const { return shape_[axis]; }

  Guard<const T, Rank> read() const { return {handle(), IK_HOST_READ, shape_}; }
  Guard<T, Rank> write(const ik_position& position = detail::here()) {
    return {handle_to_write(position), IK_HOST_WRITE, shape_};
  }
  // For replacing every element: the old ones are not fetched.
  Guard<T, Rank> overwrite(const ik_position& position = detail::here()) {
    return {handle_to_write(position), IK_HOST_OVERWRITE, shape_};
  }

  // Uploads it ahead of the launch that needs it, while other queues run kernels.
  void prefetch(const Queue& queue) const { detail::check(ik_array_prefetch(handle(), queue.handle())); }

  std::vector<T> to_vector() const {
    const Guard<const T, Rank> host = read();
    return std::vector<T>(host.begin(), host.end());
  }
  Array clone() const {
    Array copy(Unset(), shape_);
    copy.adopt(ik_array_clone, handle());
    return copy;
  }

  // [first, last) along the first axis, sharing this array's elements.
  Array slice(detail::Extent first, detail::Extent last) { return slice_of(first, last, is_read_only_); }
  const Array slice(detail::Extent first, detail::Extent last) const { return slice_of(first, last, true); }

  // The same elements under another shape: x.reshape<2>({rows, columns}).
  template <std::size_t NewRank>
  Array<T, NewRank> reshape(const Shape<NewRank>& shape, const ik_position& position = detail::here()) {
    Array<T, NewRank>::require_size(size(), shape, position);
    return shared_part(0, shape, is_read_only_);
  }

  template <std::size_t NewRank>
  const Array<T, NewRank> reshape(const Shape<NewRank>& shape,
                                  const ik_position& position = detail::here()) const {
    Array<T, NewRank>::require_size(size(), shape, position);
    return shared_part(0, shape, true);
  }

  // Slices count with the array that they came from.
  CopyCounts copy_counts() const {
    const auto count = [this](ik_counter counter) { return ik_array_count(handle(), counter); };
    return {count(IK_COUNT_UPLOADS), count(IK_COUNT_DOWNLOADS), count(IK_COUNT_UPLOADED_BYTES),
            count(IK_COUNT_DOWNLOADED_BYTES)};
  }

  ik_array* handle() const { return handle_.get(); }
  // `auto part = x.slice(0, 2);` drops the const of what a const x gives, so the part has to remember it.
  ik_array* handle_to_write(const ik_position& position = detail::here()) {
    if (is_read_only_)
      detail::reject(position, "this array shares the elements of a const one; write to a clone() of it");
    return handle();
  }

 private:
  template <class, std::size_t>
  friend class Array;

  struct Unset {};
  struct Release {
    void operator()(ik_array* array) const { ik_array_release(array); }
  };

  Array(Unset /*tag*/, const Shape<Rank>& shape) : shape_(shape) {}

  template <class Create, class... Arguments>
  void adopt(Create create, Arguments... arguments) {
    ik_array* array = nullptr;
    detail::check(create(arguments..., &array));
    handle_.reset(array);
  }

  static void require_size(std::size_t elements, const Shape<Rank>& shape, const ik_position& position) {
    if (elements == byte_size(shape, position) / sizeof(T)) return;
    detail::reject(position, "the shape has " + std::to_string(shape.size()) +
                                 " elements, but the data has " + std::to_string(elements));
  }

  Array slice_of(const detail::Extent& first, const detail::Extent& last, bool is_read_only) const {
    if (first.size > last.size || last.size > shape_[0]) {
      detail::reject(first.position, "cannot slice [" + std::to_string(first.size) + ", " +
                                         std::to_string(last.size) + ") from an extent of " +
                                         std::to_string(shape_[0]));
    }
    Shape<Rank> shape = shape_;
    shape[0] = 1;
    const std::uint64_t row_bytes = shape.size() * sizeof(T);
    shape[0] = last.size - first.size;
    return shared_part(first.size * row_bytes, shape, is_read_only);
  }

  template <std::size_t NewRank>
  Array<T, NewRank> shared_part(std::uint64_t offset, const Shape<NewRank>& shape, bool is_read_only) const {
    Array<T, NewRank> part(typename Array<T, NewRank>::Unset(), shape);
    part.adopt(ik_array_slice, handle(), offset, shape.size() * sizeof(T));
    part.is_view_ = true;
    part.is_read_only_ = is_read_only;
    return part;
  }

  template <class, std::size_t>
  friend class ShardedArray;  // which lends views, and checks that they are still views afterwards

  std::unique_ptr<ik_array, Release> handle_;
  Shape<Rank> shape_;
  bool is_view_ = false;  // of the caller's memory, or of another array
  bool is_read_only_ = false;
};

template <class T, std::size_t Rank>
Array(Expression<T, Rank>) -> Array<T, Rank>;

namespace detail {

// The array's handle, for one who sees its elements as T, which may be const.
template <class T, class Given>
ik_array* handle_for(Given& array, [[maybe_unused]] const ik_position& position) {
  if constexpr (std::is_const_v<T>) {
    return array.handle();
  } else {
    return array.handle_to_write(position);
  }
}

}  // namespace detail

}  // namespace isokern
