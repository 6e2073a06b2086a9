// The C++ API, and a bridge between its arrays and R's. Call the bridge only on R's thread. It throws
// isokern::Error, and never jumps out of C++. See help("isokern-cpp").
#pragma once

#include "isokern/isokern.hpp"

namespace isokern::r {
namespace linking {

// r/src/linking.cpp defines these. Each gives null, or else a message.
using Borrow = const char*(SEXPREC* value, ik_type type, std::size_t rank, std::uint64_t* extents,
                           ik_array** array);
using Adopt = const char*(ik_array* array, ik_type type, std::size_t rank, const std::uint64_t* extents,
                          SEXPREC** value);

inline void check(const char* message) {
  if (message != nullptr) throw Error(IK_ERROR_ARGUMENT, message);
}

template <class T>
constexpr ik_type type_of() {
  static_assert(std::same_as<T, double> || std::same_as<T, float> || std::same_as<T, int>,
                "isokern: R's arrays hold double, float or int");
  return std::same_as<T, double> ? IK_F64 : std::same_as<T, float> ? IK_F32 : IK_I32;
}

}  // namespace linking

// The elements of a plain or resident array, which must outlive this. They are copied only if they are of
// another type, and then checked. R's axes are reversed: element (j, i) of a matrix is x[i + 1, j + 1].
template <class T, std::size_t Rank = 1>
class Input {
 public:
  explicit Input(SEXPREC* value) : array_(borrow(value)) {}

  // It is const because R's other names for the value must not see a change. To write, take a clone().
  const Array<T, Rank>& operator*() const { return array_; }
  const Array<T, Rank>* operator->() const { return &array_; }

 private:
  static Array<T, Rank> borrow(SEXPREC* value) {
    std::array<std::uint64_t, Rank> extents{};
    ik_array* array = nullptr;
    linking::check(linking::find<linking::Borrow>("isokern_r_borrow")(value, linking::type_of<T>(), Rank,
                                                                      extents.data(), &array));
    Shape<Rank> shape;
    for (std::size_t axis = 0; axis < Rank; ++axis) shape[axis] = extents[Rank - 1 - axis];
    return Array<T, Rank>::view_of_handle(array, shape);
  }

  Array<T, Rank> array_;
};

// Gives R the elements as a device_array, not protected. They are not copied, so pass a clone() of an array
// that wraps your memory, or that a slice will go on changing.
template <class T, std::size_t Rank>
SEXPREC* resident(Array<T, Rank> array) {
  std::array<std::uint64_t, Rank> extents{};
  for (std::size_t axis = 0; axis < Rank; ++axis) extents[axis] = array.extent(Rank - 1 - axis);
  SEXPREC* value = nullptr;
  linking::check(linking::find<linking::Adopt>("isokern_r_adopt")(array.handle(), linking::type_of<T>(), Rank,
                                                                  extents.data(), &value));
  return value;
}

template <class T, std::size_t Rank>
SEXPREC* resident(Expression<T, Rank> expression) {
  return resident(Array<T, Rank>(std::move(expression)));
}

}  // namespace isokern::r
