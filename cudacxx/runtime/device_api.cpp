// The functions that choose, describe, wait for and reset a device.
#include <bit>

#include "allocations.hpp"
#include "device.hpp"
#include "modules.hpp"
#include "streams.hpp"

using namespace isokern::cudart;

namespace {

std::size_t kept_limit(cudaLimit limit) {
  const auto index = static_cast<std::size_t>(limit);
  require(index < Preferences().limits.size(), cudaErrorUnsupportedLimit);
  return index;
}

int attribute_of(const cudaDeviceProp& properties, cudaDeviceAttr attribute) {
  switch (attribute) {
#define ISOKERN_ROW(name, number, member) \
  case name: return static_cast<int>(properties.member);
    ISOKERN_CUDA_ATTRIBUTES(ISOKERN_ROW)
#undef ISOKERN_ROW
  }
  throw Error(cudaErrorInvalidValue, "there is no such attribute");
}

}  // namespace

cudaError_t cudaRuntimeGetVersion(int* version) {
  return api([&] { result(version) = CUDART_VERSION; });
}

cudaError_t cudaDriverGetVersion(int* version) { return cudaRuntimeGetVersion(version); }

cudaError_t cudaGetDeviceCount(int* count) {
  return api([&] {
    result(count) = 0;
    *count = device_count();
  });
}

cudaError_t cudaGetDevice(int* device) {
  return api([&] { result(device) = current_device().number; });
}

cudaError_t cudaSetDevice(int device) {
  return api([&] { set_current_device(device); });
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int device) {
  return api([&] { result(properties) = device_numbered(device).properties; });
}

cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int device) {
  return api([&] { result(value) = attribute_of(device_numbered(device).properties, attribute); });
}

cudaError_t cudaDeviceSynchronize() {
  return api([] {
    Device& device = working_device();
    device.check(ik_device_synchronize(device.handle));
    report_refusal();
  });
}

cudaError_t cudaDeviceReset() {
  return api([] {
    Device& device = current_device();
    if (device.is_gone()) return;
    device.repair();
    // A GPU's context outlives this, since others share it. So its own faults come back here.
    device.check(ik_device_synchronize(device.handle));
    destroy_streams_and_events(device);
    unload_modules(device);
    free_all(device);
    device.check(ik_trim_memory());
    if (Error(cudaPeekAtLastError()).is_sticky()) cudaGetLastError();
  });
}

cudaError_t cudaThreadSynchronize() { return cudaDeviceSynchronize(); }
cudaError_t cudaThreadExit() { return cudaDeviceReset(); }

cudaError_t cudaSetDeviceFlags(unsigned flags) {
  return api([&] {
    require(flags < 2 * cudaDeviceLmemResizeToMax && std::popcount(flags & cudaDeviceScheduleMask) <= 1,
            cudaErrorInvalidValue, "the flags are unknown");
    current_device().change_preferences([&](Preferences& kept) { kept.flags = flags; });
  });
}

cudaError_t cudaGetDeviceFlags(unsigned* flags) {
  return api([&] {
    Device& device = current_device();
    result(flags) = device.preferences().flags | (device.properties.canMapHostMemory * cudaDeviceMapHost);
  });
}

cudaError_t cudaDeviceSetLimit(cudaLimit limit, size_t value) {
  return api([&] {
    current_device().change_preferences([&](Preferences& kept) { kept.limits[kept_limit(limit)] = value; });
  });
}

cudaError_t cudaDeviceGetLimit(size_t* value, cudaLimit limit) {
  return api([&] { result(value) = current_device().preferences().limits[kept_limit(limit)]; });
}

cudaError_t cudaDeviceSetCacheConfig(cudaFuncCache preference) {
  return api(
      [&] { current_device().change_preferences([&](Preferences& kept) { kept.cache = preference; }); });
}

cudaError_t cudaDeviceGetCacheConfig(cudaFuncCache* preference) {
  return api([&] { result(preference) = current_device().preferences().cache; });
}

cudaError_t cudaDeviceSetSharedMemConfig(cudaSharedMemConfig banks) {
  return api([&] { current_device().change_preferences([&](Preferences& kept) { kept.banks = banks; }); });
}

cudaError_t cudaDeviceGetSharedMemConfig(cudaSharedMemConfig* banks) {
  return api([&] { result(banks) = current_device().preferences().banks; });
}

cudaError_t cudaDeviceCanAccessPeer(int* can, int device, int peer) {
  return api([&] {
    device_numbered(device);
    device_numbered(peer);
    result(can) = 0;
  });
}

cudaError_t cudaDeviceEnablePeerAccess(int peer, unsigned /*flags*/) {
  return api([&] {
    require(&device_numbered(peer) != &current_device(), cudaErrorInvalidDevice);
    throw Error(cudaErrorPeerAccessUnsupported);
  });
}

cudaError_t cudaDeviceDisablePeerAccess(int peer) {
  return api([&] {
    device_numbered(peer);
    throw Error(cudaErrorPeerAccessNotEnabled);
  });
}
