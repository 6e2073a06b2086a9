// Launches the kernels of a module that `isokern compile` made from CUDA C++.
#pragma once

#include "isokern/kernel.hpp"

namespace isokern {
namespace detail {

// A parameter as CUDA C++ declares it: a number or a struct, or a pointer with no length.
template <class T>
struct CudaParameter;

// The module does not say whether an integer is signed, but a bool is an unsigned byte.
template <class T>
constexpr ik_type imported_type() {
  switch (type_of<T>()) {
    case IK_U8: return IK_I8;
    case IK_U16: return IK_I16;
    case IK_U32: return IK_I32;
    case IK_U64: return IK_I64;
    default: return stored_type<T>;
  }
}

template <class T>
struct Parameter<CudaParameter<T>> {
  static constexpr std::array<ik_parameter, 1> parts() {
    if constexpr (std::is_pointer_v<T>) {
      return {{{IK_PTR_GLOBAL, IK_VOID, 1, 1}}};
    } else if constexpr (Scalar<T>) {
      return {{{imported_type<T>(), IK_VOID, sizeof(T), sizeof(T)}}};
    } else {
      return {{{IK_PTR_PARAMETER, IK_VOID, sizeof(T), alignof(T)}}};
    }
  }
};

template <class T>
class Argument<CudaParameter<T>> : public Argument<Value<T>> {
 public:
  using Argument<Value<T>>::Argument;
};

template <class T>
class Argument<CudaParameter<T*>> {
 public:
  template <class Given>
  Argument(Given& given, const ik_position& position) {
    using Plain = std::remove_const_t<Given>;
    if constexpr (!IsArray<Plain>::value) {
      static_assert(never<Given>, "isokern: the kernel takes a pointer here, so pass an ik::Array");
    } else if constexpr (!std::is_convertible_v<typename Plain::value_type*, T*>) {
      static_assert(never<Given>,
                    "isokern: this ik::Array's element type is not that of the kernel's pointer");
    } else if constexpr (std::is_const_v<Given> && !std::is_const_v<T>) {
      static_assert(never<Given>, "isokern: a const ik::Array was passed where the kernel may write");
    } else {
      array_ = handle_for<T>(given, position);
    }
  }

  void write(ik_argument*& next) const { *next++ = {array_, nullptr, 0}; }

 private:
  ik_array* array_ = nullptr;
};

template <class Signature>
struct CudaSignature;
template <class... Parameters>
struct CudaSignature<void(Parameters...)> : std::type_identity<void(CudaParameter<Parameters>...)> {};

}  // namespace detail

// The signature is the one in the .cu file, and each pointer takes an ik::Array:
//   ik::CudaKernel<void(float*, int)> scale(ik::Module::load("scale.ikm"), "scale");
//   scale.launch(ik::groups(4, 256), array, 1000);
template <class Signature>
using CudaKernel = Kernel<typename detail::CudaSignature<Signature>::type>;

}  // namespace isokern
