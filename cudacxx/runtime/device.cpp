#include "device.hpp"

#include <cstdlib>
#include <deque>
#include <memory>

namespace isokern::cudart {
namespace {

constexpr int most_ordinals = 32;

using Devices = std::deque<Device>;
std::atomic<Devices*> opened{nullptr};
std::atomic<bool> is_exiting{false};
thread_local int current_number = 0;

// By name, because listing all devices would start the other back ends' drivers. As in CUDA, counting them
// takes hold of none.
std::unique_ptr<Devices> open_devices() {
  ik_device* first = nullptr;
  const ik_status status = ik_device_preferred(&first);
  if (status != IK_OK) announce_bad_setting();  // with none, there is always the CPU
  check(status);
  auto all = std::make_unique<Devices>();
  const std::string name = all->emplace_back(0, first).info.name;
  const std::size_t colon = name.find(':');
  for (int ordinal = 0; colon != std::string::npos && ordinal < most_ordinals; ++ordinal) {
    ik_device* other = nullptr;
    const std::string other_name = name.substr(0, colon + 1) + std::to_string(ordinal);
    if (ik_device_find(other_name.c_str(), &other) == IK_OK && other != first)
      all->emplace_back(static_cast<int>(all->size()), other);
  }
  // It comes after the driver's own handler, and so runs before it.
  require(std::atexit([] { is_exiting = true; }) == 0, cudaErrorCudartUnloading);
  return all;
}

Devices& devices() {
  if (Devices* all = opened) return *all;
  const std::lock_guard lock(immortal<std::mutex>());
  if (opened == nullptr) opened = open_devices().release();
  return *opened;
}

}  // namespace

Device::Device(int ordinal, ik_device* given)
    : number(ordinal), handle(given), info(*ik_device_describe(given)), properties(properties_of(*this)) {}

std::uint64_t Device::fact(ik_device_fact which) const {
  std::uint64_t value = 0;
  cudart::check(ik_device_query(handle, which, &value));
  return value;
}

bool Device::is_gone() const { return is_exiting && info.memory_bytes != 0; }

void Device::require_working() {
  require(!is_gone(), cudaErrorCudartUnloading);
  if (sticky_error_ == cudaSuccess) return;
  const std::lock_guard lock(mutex_);
  if (sticky_error_ != cudaSuccess) throw Error(sticky_error_, sticky_cause_);
}

void Device::check(ik_status status) {
  if (status == IK_OK) return;
  const Error error = error_of(status);
  if (error.is_sticky()) break_with(error);
  throw Error(error);
}

void Device::break_with(const Error& error) {
  const std::lock_guard lock(mutex_);
  if (sticky_error_ != cudaSuccess) return;
  sticky_cause_ = error.what();
  sticky_error_ = error.code();
}

void Device::repair() {
  const std::lock_guard lock(mutex_);
  sticky_error_ = cudaSuccess;
  preferences_ = {};
}

Preferences Device::preferences() {
  const std::lock_guard lock(mutex_);
  return preferences_;
}

int device_count() { return static_cast<int>(devices().size()); }

Device& device_numbered(int number) {
  require(number >= 0 && number < device_count(), cudaErrorInvalidDevice);
  return devices()[number];
}

Device& device_of(const ik_device* handle) {
  for (Device& device : devices()) {
    if (device.handle == handle) return device;
  }
  throw Error(cudaErrorInvalidDevice, "the memory is of another of Isokern's back ends");
}

Device& current_device() { return devices()[current_number]; }

Device& working_device() {
  Device& device = current_device();
  device.require_working();
  return device;
}

void set_current_device(int number) { current_number = device_numbered(number).number; }

cudaError_t sticky_error_of_current_device() noexcept {
  const Devices* all = opened;
  return all != nullptr ? (*all)[current_number].sticky_error() : cudaSuccess;
}

}  // namespace isokern::cudart
