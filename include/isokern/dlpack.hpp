// Arrays to and from DLPack tensors, with no copy. It needs DLPack's own header, of version 0.6 or later; a
// copy that has already been included, such as PyTorch's, serves. `Managed` is DLManagedTensor or
// DLManagedTensorVersioned.
#pragma once

#ifndef DLPACK_DLPACK_H_
#include <dlpack/dlpack.h>
#endif

#include "isokern/complex.hpp"
#include "isokern/half.hpp"
#include "isokern/interop.hpp"

namespace isokern {
namespace detail {

// DLPack's own name for this came after version 0.6.
inline constexpr std::uint8_t dlpack_bool = 6;

template <class T>
constexpr DLDataType dlpack_type() {
  const auto of_kind = [](int code) { return DLDataType{static_cast<std::uint8_t>(code), 8 * sizeof(T), 1}; };
  if constexpr (std::is_same_v<T, bool>) {
    return of_kind(dlpack_bool);
  } else if constexpr (std::is_integral_v<T>) {
    return of_kind(std::is_signed_v<T> ? kDLInt : kDLUInt);
  } else if constexpr (std::is_floating_point_v<T> || std::is_same_v<T, Half>) {
    return of_kind(kDLFloat);
  } else if constexpr (std::is_same_v<T, BFloat16>) {
    return of_kind(kDLBfloat);
  } else {
    static_assert(std::is_same_v<T, Complex<float>> || std::is_same_v<T, Complex<double>>,
                  "isokern: DLPack has no type for this element");
    return of_kind(kDLComplex);
  }
}

inline std::string dlpack_name(DLDataType type) {
  constexpr std::array kinds{"int", "uint", "float", "handle", "bfloat", "complex", "bool"};
  return (type.code < kinds.size() ? kinds[type.code] : "type " + std::to_string(type.code) + " of ") +
         std::to_string(type.bits) + (type.lanes == 1 ? "" : "x" + std::to_string(type.lanes));
}

template <std::size_t Rank>
Shape<Rank> dlpack_shape(const DLTensor& tensor, const ik_position& position) {
  if (tensor.ndim != Rank)
    reject(position,
           "the tensor has " + std::to_string(tensor.ndim) + " dimensions, not " + std::to_string(Rank));
  Shape<Rank> shape;
  std::uint64_t stride = 1;
  bool is_compact = true;
  for (std::size_t axis = Rank; axis-- > 0; stride *= shape[axis]) {
    shape[axis] = Extent(tensor.shape[axis], position).size;
    is_compact = is_compact && (tensor.strides == nullptr || shape[axis] == 1 ||
                                std::cmp_equal(tensor.strides[axis], stride));
  }
  if (!is_compact && stride != 0)
    reject(position, "the tensor has gaps or is transposed; make it contiguous first");
  return shape;
}

// Null for the host.
inline ik_device* dlpack_device(DLDevice device, const ik_position& position) {
  if (device.device_type == kDLCPU || device.device_type == kDLCUDAHost) return nullptr;
  if (device.device_type != kDLCUDA && device.device_type != kDLCUDAManaged) {
    reject(position, "the tensor is on a device of DLPack's type " + std::to_string(device.device_type) +
                         ", and not on the CPU or a CUDA GPU");
  }
  return Device("cuda:" + std::to_string(device.device_id)).handle();
}

template <class T, std::size_t Rank, class Managed>
Array<T, Rank> import_tensor(Managed* managed, ik_queue* queue, const ik_position& position) {
  if (managed == nullptr) reject(position, "the tensor is null");
  if constexpr (requires { managed->version; }) {
    if (managed->version.major != 1)
      reject(position,
             "the tensor is of DLPack version " + std::to_string(managed->version.major) + ", not 1");
    if ((managed->flags & 1) != 0) reject(position, "the tensor is read-only, and an array can be written");
  }
  const DLTensor& tensor = managed->dl_tensor;
  if (const std::string found = dlpack_name(tensor.dtype); found != dlpack_name(dlpack_type<T>()))
    reject(position, "the tensor holds " + found + ", not " + dlpack_name(dlpack_type<T>()));
  const Shape<Rank> shape = dlpack_shape<Rank>(tensor, position);
  const auto give_back = [](void* context) {
    auto* const given = static_cast<Managed*>(context);
    if (given->deleter != nullptr) given->deleter(given);
  };
  void* const first = static_cast<char*>(tensor.data) + tensor.byte_offset;
  return borrow(dlpack_device(tensor.device, position), queue, static_cast<T*>(first), shape, give_back,
                managed, position);
}

template <class Managed, class T, std::size_t Rank>
Managed* export_tensor(Array<T, Rank>& array, const Device& device, ik_queue* queue) {
  struct Exported {
    Managed managed{};
    std::array<std::int64_t, Rank> shape{}, strides{};
    ik_loan* loan = nullptr;
  };
  auto made = std::make_unique<Exported>();
  std::int64_t stride = 1;
  for (std::size_t axis = Rank; axis-- > 0; stride *= made->shape[axis]) {
    made->shape[axis] = static_cast<std::int64_t>(array.extent(axis));
    made->strides[axis] = stride;
  }
  const std::string name = device.name();
  const DLDevice place = device.backend() == "cuda"
                             ? DLDevice{kDLCUDA, std::stoi(name.substr(name.find(':') + 1))}
                             : DLDevice{kDLCPU, 0};
  Managed& managed = made->managed;
  managed.dl_tensor = {nullptr, place, Rank, dlpack_type<T>(), made->shape.data(), made->strides.data(), 0};
  if constexpr (requires { managed.version; }) managed.version = {1, 0};
  managed.deleter = [](Managed* self) {
    const std::unique_ptr<Exported> owned(static_cast<Exported*>(self->manager_ctx));
    // The consumer may have used any stream.
    static_cast<void>(ik_loan_end(owned->loan, nullptr));
  };
  check(
      ik_array_lend(array.handle_to_write({}), device.handle(), queue, &managed.dl_tensor.data, &made->loan));
  managed.manager_ctx = made.release();
  return &managed;
}

}  // namespace detail

// Takes the tensor over, unless it throws. This waits for all work on the tensor's GPU.
template <class T, std::size_t Rank = 1, class Managed>
Array<T, Rank> from_dlpack(Managed* tensor, const ik_position& position = detail::here()) {
  return detail::import_tensor<T, Rank>(tensor, nullptr, position);
}

// This does not wait: the producer's work on the tensor, before and after, is in the queue.
template <class T, std::size_t Rank = 1, class Managed>
Array<T, Rank> from_dlpack(Managed* tensor, const Queue& queue,
                           const ik_position& position = detail::here()) {
  return detail::import_tensor<T, Rank>(tensor, queue.handle(), position);
}

// The tensor keeps the array's memory alive until its deleter is called. Its contents are ready at once.
template <class Managed = DLManagedTensor, class T, std::size_t Rank>
Managed* to_dlpack(Array<T, Rank>& array, const Device& device = default_device()) {
  return detail::export_tensor<Managed>(array, device, nullptr);
}

// Its contents are ready for later work in the queue.
template <class Managed = DLManagedTensor, class T, std::size_t Rank>
Managed* to_dlpack(Array<T, Rank>& array, const Queue& queue) {
  return detail::export_tensor<Managed>(array, queue.device(), queue.handle());
}

}  // namespace isokern
