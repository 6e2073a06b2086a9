// What the headers that `isokern bind` writes are made of. Those are checked in, so this only ever grows.
#pragma once

#include "isokern/grid.hpp"
#include "isokern/half.hpp"
#include "isokern/module.hpp"

namespace isokern::binding {

// Takes an Array of any rank where CUDA C++ has a T*.
template <class T>
class Pointer {
 public:
  template <class Element, std::size_t Rank>
    requires(std::is_const_v<T> && std::is_convertible_v<Element*, T*>)
  Pointer(const Array<Element, Rank>& array, const ik_position& /*position*/ = {}) : array_(array.handle()) {}
  template <class Element, std::size_t Rank>
    requires std::is_convertible_v<Element*, T*>
  Pointer(Array<Element, Rank>& array, const ik_position& position = detail::here())
      : array_(detail::handle_for<T>(array, position)) {}
  template <class Element, std::size_t Rank>
    requires std::is_convertible_v<Element*, T*>
  Pointer(Array<Element, Rank>&& slice, const ik_position& position = detail::here())
      : Pointer(slice, position) {}

  ik_array* handle() const { return array_; }

 private:
  ik_array* array_;
};

// Takes an Array where the C++ language has a View.
template <class T, std::size_t Rank>
class View : public Pointer<T> {
 public:
  template <class Given>
    requires(std::is_convertible_v<Given, Pointer<T>> &&
             std::is_same_v<std::remove_cvref_t<Given>, Array<std::remove_const_t<T>, Rank>>)
  View(Given&& array, const ik_position& position = detail::here()) : Pointer<T>(array, position) {
    for (std::size_t axis = 0; axis < Rank; ++axis) extents[axis] = array.extent(axis);
  }

  std::array<std::uint64_t, Rank> extents{};
};

// Bytes of a struct that have no name. It is no aggregate, so a value meant for the next member cannot land
// here.
template <std::size_t Size>
struct Unnamed {
  Unnamed() = default;

  std::array<std::uint8_t, Size> bytes{};
};

// Compilers limit the length of one string.
inline Module parse(std::span<const char* const> pieces, const std::string& origin) {
  std::string text;
  for (const char* piece : pieces) text += piece;
  return Module::parse(text, origin);
}

template <class T>
Array<T> variable(const Module& module, const char* name) {
  ik_module_variable found{};
  ik_array* shared = nullptr;
  detail::check(ik_module_find_variable(module.handle(), name, &found, &shared));
  return Array<T>::view_of_handle(shared, found.length * found.element_size / sizeof(T));
}

class Kernel {
 public:
  Kernel(const Module& module, const char* name) : handle_(detail::create_kernel(module, name)) {}

  template <class... Arguments>
  void launch(const Grid& grid, const Arguments&... arguments) const {
    constexpr std::size_t most_parts = 4;  // a view of rank 3
    std::array<ik_argument, most_parts * sizeof...(Arguments)> flat{};
    ik_argument* next = flat.data();
    (write(arguments, next), ...);
    const ik_grid items = grid.grid();
    detail::check(ik_launch(handle_.get(), nullptr, &items, flat.data(),
                            static_cast<std::size_t>(next - flat.data()), &grid.position()));
  }

 private:
  template <class T>
  static void write(const T& value, ik_argument*& next) {
    *next++ = {nullptr, &value, sizeof value};
  }
  template <class T>
  static void write(const Pointer<T>& array, ik_argument*& next) {
    *next++ = {array.handle(), nullptr, 0};
  }
  template <class T, std::size_t Rank>
  static void write(const View<T, Rank>& view, ik_argument*& next) {
    *next++ = {view.handle(), nullptr, 0};
    for (const std::uint64_t& extent : view.extents) write(extent, next);
  }

  std::shared_ptr<ik_kernel> handle_;
};

}  // namespace isokern::binding
