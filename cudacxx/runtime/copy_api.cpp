// The functions that copy and set memory, the device's variables included.
#include "allocations.hpp"
#include "modules.hpp"
#include "streams.hpp"

using namespace isokern::cudart;

namespace {

// The stream of an asynchronous call, or nothing.
using Ordering = std::optional<cudaStream_t>;
constexpr Ordering synchronous;

// One end of a copy of rows and layers.
struct Block {
  Block(const void* pointer, std::size_t row_bytes, std::size_t rows)
      : start(static_cast<char*>(const_cast<void*>(pointer))), pitch(row_bytes), layer_rows(rows) {}
  explicit Block(const cudaPitchedPtr& memory, const cudaPos& corner = {})
      : Block(memory.ptr, memory.pitch, memory.ysize) {
    x = corner.x;
    y = corner.y;
    z = corner.z;
  }

  char* row(std::size_t down, std::size_t deep) const {
    return start + ((z + deep) * layer_rows + y + down) * pitch + x;
  }
  bool has_no_gaps(const cudaExtent& extent) const {
    return extent.width == pitch && (extent.depth == 1 || extent.height == layer_rows);
  }

  // Before any row is copied, so that a failure changes nothing.
  ik_memory_kind check(const cudaExtent& extent, bool is_on_device) const {
    require(start != nullptr, cudaErrorInvalidValue, "a pointer is null");
    require(extent.width <= pitch && x <= pitch - extent.width, cudaErrorInvalidPitchValue,
            "a row is wider than the pitch");
    require(extent.depth == 1 || (extent.height <= layer_rows && y <= layer_rows - extent.height),
            cudaErrorInvalidValue, "a layer has more rows than the allocation's");
    const ik_memory_info memory = is_on_device ? require_known(start) : memory_at(start);
    if (memory.kind == IK_MEMORY_UNKNOWN || memory.kind == IK_MEMORY_REGISTERED) return memory.kind;
    // Doubles are exact for any size that could fit, and do not wrap around.
    const auto real = [](auto count) { return static_cast<double>(count); };
    const double last_row =
        (real(z) + real(extent.depth - 1)) * real(layer_rows) + real(y) + real(extent.height - 1);
    const double end = real(start - static_cast<char*>(memory.start)) + last_row * real(pitch) + real(x) +
                       real(extent.width);
    require(end <= real(memory.size), cudaErrorInvalidValue, "the range goes past the end of the allocation");
    return memory.kind;
  }

  char* start;
  std::size_t pitch, layer_rows;
  std::size_t x = 0, y = 0, z = 0;
};

bool is_empty(const cudaExtent& extent) {
  return extent.width == 0 || extent.height == 0 || extent.depth == 0;
}

// Calls move(queue, down, deep, bytes) for each run of adjacent bytes.
template <class Move>
void for_each_run(Stream& stream, const cudaExtent& extent, bool is_one_run, Move move) {
  const cudaExtent runs = is_one_run ? cudaExtent{extent.width * extent.height * extent.depth, 1, 1} : extent;
  stream.submit([&](ik_queue* queue) {
    for (std::size_t deep = 0; deep < runs.depth; ++deep) {
      for (std::size_t down = 0; down < runs.height; ++down)
        stream.device.check(move(queue, down, deep, runs.width));
    }
  });
}

// The addresses tell the direction. The kind only says which ends must be the device's.
void copy(const Block& to, const Block& from, const cudaExtent& extent, cudaMemcpyKind kind,
          Ordering ordering) {
  const std::shared_ptr<Stream> stream = find_stream(ordering.value_or(nullptr));
  require(static_cast<unsigned>(kind) <= cudaMemcpyDefault, cudaErrorInvalidMemcpyDirection);
  if (is_empty(extent)) return;
  const bool both = kind == cudaMemcpyDeviceToDevice;
  const ik_memory_kind target = to.check(extent, both || kind == cudaMemcpyHostToDevice),
                       source = from.check(extent, both || kind == cudaMemcpyDeviceToHost);
  for_each_run(*stream, extent, to.has_no_gaps(extent) && from.has_no_gaps(extent),
               [&](ik_queue* queue, std::size_t down, std::size_t deep, std::size_t bytes) {
                 return ik_memory_copy(queue, to.row(down, deep), from.row(down, deep), bytes);
               });
  if (ordering || (target == IK_MEMORY_DEVICE && source == IK_MEMORY_DEVICE)) return;
  stream->synchronize();
  report_refusal();
}

void copy(void* to, const void* from, std::size_t size, cudaMemcpyKind kind, Ordering ordering) {
  copy({to, size, 1}, {from, size, 1}, {size, 1, 1}, kind, ordering);
}

void copy(const cudaMemcpy3DParms* given, Ordering ordering) {
  require(given != nullptr, cudaErrorInvalidValue, "the parameters are null");
  require(given->srcArray == nullptr && given->dstArray == nullptr, cudaErrorNotSupported,
          "a cudaArray belongs to textures");
  copy(Block(given->dstPtr, given->dstPos), Block(given->srcPtr, given->srcPos), given->extent, given->kind,
       ordering);
}

// Unlike other copies, it is ordered with the default streams of both devices.
void copy_between(void* to, int to_device, const void* from, int from_device, std::size_t size,
                  Ordering ordering) {
  Device &receiver = device_numbered(to_device), &sender = device_numbered(from_device);
  const auto finish_both = [&] {
    for (Device* device : {&receiver, &sender}) {
      device->require_working();
      if (!ordering) device->check(ik_device_synchronize(device->handle));
    }
  };
  finish_both();
  copy(to, from, size, cudaMemcpyDeviceToDevice, ordering);
  finish_both();
}

void set(const Block& block, int value, const cudaExtent& extent, Ordering ordering) {
  const std::shared_ptr<Stream> stream = find_stream(ordering.value_or(nullptr));
  if (is_empty(extent)) return;
  const ik_memory_kind kind = block.check(extent, true);
  for_each_run(*stream, extent, block.has_no_gaps(extent),
               [&](ik_queue* queue, std::size_t down, std::size_t deep, std::size_t bytes) {
                 return ik_memory_fill(queue, block.row(down, deep), static_cast<std::uint8_t>(value), bytes);
               });
  if (!ordering && kind != IK_MEMORY_DEVICE) stream->synchronize();
}

char* part_of_variable(const void* symbol, std::size_t offset, std::size_t size) {
  const Variable variable = find_variable(working_device(), symbol);
  require(offset <= variable.size && size <= variable.size - offset, cudaErrorInvalidValue,
          "the range goes past the end of the variable");
  return static_cast<char*>(variable.address) + offset;
}

cudaError_t to_symbol(const void* symbol, const void* from, std::size_t size, std::size_t offset,
                      cudaMemcpyKind kind, Ordering ordering) {
  return api([&] {
    require(kind != cudaMemcpyHostToHost && kind != cudaMemcpyDeviceToHost, cudaErrorInvalidMemcpyDirection);
    copy(part_of_variable(symbol, offset, size), from, size, kind, ordering);
  });
}

cudaError_t from_symbol(void* to, const void* symbol, std::size_t size, std::size_t offset,
                        cudaMemcpyKind kind, Ordering ordering) {
  return api([&] {
    require(kind != cudaMemcpyHostToHost && kind != cudaMemcpyHostToDevice, cudaErrorInvalidMemcpyDirection);
    copy(to, part_of_variable(symbol, offset, size), size, kind, ordering);
  });
}

}  // namespace

cudaError_t cudaMemcpy(void* to, const void* from, size_t size, cudaMemcpyKind kind) {
  return api([&] { copy(to, from, size, kind, synchronous); });
}

cudaError_t cudaMemcpyAsync(void* to, const void* from, size_t size, cudaMemcpyKind kind,
                            cudaStream_t stream) {
  return api([&] { copy(to, from, size, kind, stream); });
}

cudaError_t cudaMemcpyPeer(void* to, int to_device, const void* from, int from_device, size_t size) {
  return api([&] { copy_between(to, to_device, from, from_device, size, synchronous); });
}

cudaError_t cudaMemcpyPeerAsync(void* to, int to_device, const void* from, int from_device, size_t size,
                                cudaStream_t stream) {
  return api([&] { copy_between(to, to_device, from, from_device, size, stream); });
}

cudaError_t cudaMemcpy2D(void* to, size_t to_pitch, const void* from, size_t from_pitch, size_t width,
                         size_t height, cudaMemcpyKind kind) {
  return api([&] {
    copy({to, to_pitch, height}, {from, from_pitch, height}, {width, height, 1}, kind, synchronous);
  });
}

cudaError_t cudaMemcpy2DAsync(void* to, size_t to_pitch, const void* from, size_t from_pitch, size_t width,
                              size_t height, cudaMemcpyKind kind, cudaStream_t stream) {
  return api(
      [&] { copy({to, to_pitch, height}, {from, from_pitch, height}, {width, height, 1}, kind, stream); });
}

cudaError_t cudaMemcpy3D(const cudaMemcpy3DParms* parameters) {
  return api([&] { copy(parameters, synchronous); });
}

cudaError_t cudaMemcpy3DAsync(const cudaMemcpy3DParms* parameters, cudaStream_t stream) {
  return api([&] { copy(parameters, stream); });
}

cudaError_t cudaMemset(void* pointer, int value, size_t size) {
  return cudaMemset2D(pointer, size, value, size, 1);
}

cudaError_t cudaMemsetAsync(void* pointer, int value, size_t size, cudaStream_t stream) {
  return cudaMemset2DAsync(pointer, size, value, size, 1, stream);
}

cudaError_t cudaMemset2D(void* pointer, size_t pitch, int value, size_t width, size_t height) {
  return cudaMemset3D({pointer, pitch, width, height}, value, {width, height, 1});
}

cudaError_t cudaMemset2DAsync(void* pointer, size_t pitch, int value, size_t width, size_t height,
                              cudaStream_t stream) {
  return cudaMemset3DAsync({pointer, pitch, width, height}, value, {width, height, 1}, stream);
}

cudaError_t cudaMemset3D(cudaPitchedPtr pointer, int value, cudaExtent extent) {
  return api([&] { set(Block(pointer), value, extent, synchronous); });
}

cudaError_t cudaMemset3DAsync(cudaPitchedPtr pointer, int value, cudaExtent extent, cudaStream_t stream) {
  return api([&] { set(Block(pointer), value, extent, stream); });
}

cudaError_t cudaGetSymbolAddress(void** pointer, const void* symbol) {
  return api([&] { result(pointer) = find_variable(working_device(), symbol).address; });
}

cudaError_t cudaGetSymbolSize(size_t* size, const void* symbol) {
  return api([&] { result(size) = find_variable(working_device(), symbol).size; });
}

cudaError_t cudaMemcpyToSymbol(const void* symbol, const void* from, size_t size, size_t offset,
                               cudaMemcpyKind kind) {
  return to_symbol(symbol, from, size, offset, kind, synchronous);
}

cudaError_t cudaMemcpyFromSymbol(void* to, const void* symbol, size_t size, size_t offset,
                                 cudaMemcpyKind kind) {
  return from_symbol(to, symbol, size, offset, kind, synchronous);
}

cudaError_t cudaMemcpyToSymbolAsync(const void* symbol, const void* from, size_t size, size_t offset,
                                    cudaMemcpyKind kind, cudaStream_t stream) {
  return to_symbol(symbol, from, size, offset, kind, stream);
}

cudaError_t cudaMemcpyFromSymbolAsync(void* to, const void* symbol, size_t size, size_t offset,
                                      cudaMemcpyKind kind, cudaStream_t stream) {
  return from_symbol(to, symbol, size, offset, kind, stream);
}
