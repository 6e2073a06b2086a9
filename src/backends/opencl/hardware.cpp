#include "backends/opencl/hardware.hpp"

#include <algorithm>

#include "ir/module.hpp"
#include "platform/failure.hpp"
#include "platform/lazy.hpp"
#include "platform/processor.hpp"
#include "platform/signal_handlers.hpp"
#include "platform/text.hpp"

namespace isokern::backends::opencl {
namespace {

constexpr std::string_view action = "query an OpenCL driver";
constexpr int first_nvidia_driver_with_warps = 384;
constexpr unsigned first_capability_without_lockstep = 7;

std::string platform_text(Handle platform, Query query) {
  return ask_for_text(
      action, [&](auto... rest) { return Driver::instance().GetPlatformInfo(platform, query, rest...); });
}

class Inspector {
 public:
  explicit Inspector(Hardware& hardware) : hardware_(hardware), target_(hardware.target) {}

  void run() {
    const std::string platform = platform_text(hardware_.platform, platform_name);
    hardware_.description = format("$, $ $", text(device_name), platform, text(device_driver_version));
    target_.is_gpu = (number<Bits>(device_type) & type_gpu) != 0;
    hardware_.memory_bytes = number<std::uint64_t>(device_memory_bytes);
    extensions_ = " " + text(device_extensions) + " ";
    hardware_.reason = fault();
    if (!hardware_.reason.empty()) return;
    read_dialect(platform);
    read_limits();
    read_floats();
    hardware_.identity = format("$\n$\n$", platform_text(hardware_.platform, platform_version),
                                hardware_.description, hardware_.build_options);
  }

 private:
  std::string text(Query query) const {
    return ask_for_text(action, [&](auto... rest) {
      return Driver::instance().GetDeviceInfo(hardware_.device, query, rest...);
    });
  }

  template <class T>
  T number(Query query) const {
    T value{};
    check(Driver::instance().GetDeviceInfo(hardware_.device, query, sizeof value, &value, nullptr), action);
    return value;
  }

  bool has(std::string_view extension) const {
    return extensions_.find(format(" $ ", extension)) != std::string::npos;
  }

  std::string fault() const {
    // OpenCL 1.0 does not know this query.
    std::size_t size = 0;
    const int result =
        Driver::instance().GetDeviceInfo(hardware_.device, device_language_version, 0, nullptr, &size);
    if (result != error_invalid_value) check(result, action);
    const std::string language = result == 0 ? text(device_language_version) : "OpenCL C 1.0";
    if (language < "OpenCL C 1.2") return format("it has $, and Isokern needs 1.2 or later", language);
    if (number<unsigned>(device_available) == 0) return "its driver says that it is not available";
    if (number<unsigned>(device_has_compiler) == 0) return "its driver has no compiler";
    if (number<unsigned>(device_little_endian) == 0) return "it is big-endian";
    if (text(device_profile) != "FULL_PROFILE" && !has("cles_khr_int64")) return "it has no 64-bit integers";
    return "";
  }

  void read_dialect(const std::string& platform) {
    const std::string version = text(device_driver_version);
    target_.takes_ptx =
        platform == "NVIDIA CUDA" && has("cl_nv_device_attribute_query") &&
        parse_number<int>(version.substr(0, version.find('.'))) >= first_nvidia_driver_with_warps;
    target_.is_pocl_cpu =
        platform == "Portable Computing Language" && (number<Bits>(device_type) & type_cpu) != 0;
    // Mesa's CPU device runs items as the lanes of a vector.
    target_.runs_in_lockstep =
        target_.takes_ptx ? number<unsigned>(device_nvidia_capability) < first_capability_without_lockstep
                          : target_.is_gpu || platform == "rusticl";
    target_.has_atomics_64 = has("cl_khr_int64_base_atomics");
    target_.has_extended_atomics_64 = target_.has_atomics_64 && has("cl_khr_int64_extended_atomics");
  }

  void read_limits() {
    const auto limited = [](std::uint64_t items) {
      return static_cast<std::uint32_t>(std::clamp<std::uint64_t>(items, 1, ir::limits::group_items));
    };
    target_.parameter_bytes = number<std::size_t>(device_parameter_bytes);
    target_.group_items = limited(number<std::size_t>(device_group_items));
    const auto extents = number<std::array<std::size_t, 8>>(device_group_extents);
    for (std::size_t axis = 0; axis < 3; ++axis) target_.group_extents[axis] = limited(extents[axis]);
    const std::uint64_t reserved = target_.reserved_local_bytes();
    hardware_.shared_bytes = static_cast<std::uint32_t>(
        std::clamp<std::uint64_t>(number<std::uint64_t>(device_local_bytes), reserved, INT32_MAX) - reserved);
  }

  // A device that has f64 at all has it exactly.
  void read_floats() {
    const Bits features = number<Bits>(device_f32_features);
    target_.has_f64 = has("cl_khr_fp64");
    // Our own fma for f32 needs f64, so without that the driver's has to do.
    target_.has_fma = (features & float_fma) != 0 || !target_.has_f64;
    hardware_.build_options = "-cl-std=CL1.2 -w";
    if ((features & float_exact_division) != 0)
      hardware_.build_options += " -cl-fp32-correctly-rounded-divide-sqrt";

    std::vector<std::string_view> lacking;
    if (!target_.has_f64) lacking.emplace_back("f64");
    if ((features & float_subnormals) == 0) lacking.emplace_back("f32 subnormals");
    if ((features & float_exact_division) == 0) lacking.emplace_back("exact f32 division and sqrt");
    if ((features & float_infinities) == 0) lacking.emplace_back("infinities");
    if ((features & float_nearest) == 0) lacking.emplace_back("rounding to nearest");
    hardware_.same_bits = lacking.empty();
    if (!lacking.empty())
      hardware_.description += "; lacks " + join(lacking, ", ", [](std::string_view what) { return what; });
  }

  Hardware& hardware_;
  Target& target_;
  std::string extensions_;
};

// For the calls that give handles: list(room, handles, count).
template <class List>
std::vector<Handle> ask_for_handles(std::string_view what, int error_for_none, List list) {
  unsigned count = 0;
  const int result = list(0, nullptr, &count);
  if (result == error_for_none) return {};
  check(result, what);
  std::vector<Handle> handles(count);
  if (count != 0) check(list(count, handles.data(), nullptr), what);
  return handles;
}

// One broken driver must not hide the others, so a failure becomes a reason.
void add_platform(std::vector<Hardware>& found, Handle platform) {
  Hardware empty;
  empty.target.is_gpu = false;
  std::vector<Handle> devices;
  try {
    empty.description = platform_text(platform, platform_name);
    empty.reason = format("the platform \"$\" has no devices", empty.description);
    devices = ask_for_handles("list the platform's devices", error_no_device, [&](auto... rest) {
      return Driver::instance().GetDeviceIDs(platform, type_any, rest...);
    });
  } catch (const Failure& failure) {
    empty.reason = failure.what();
  }
  if (devices.empty()) found.push_back(empty);
  for (Handle device : devices) {
    Hardware& hardware = found.emplace_back(empty);
    hardware.platform = platform;
    hardware.device = device;
    try {
      Inspector(hardware).run();
    } catch (const Failure& failure) {
      hardware.reason = failure.what();
    }
  }
}

std::vector<Hardware> find_hardware() {
  const platform::SignalHandlersKept handlers;
  const platform::IeeeFloatMode ieee;  // the threads that a driver starts inherit the mode
  const std::vector<Handle> platforms =
      ask_for_handles("list the OpenCL platforms", error_no_platform, Driver::instance().GetPlatformIDs);
  if (platforms.empty()) throw Failure(IK_ERROR_NO_DEVICE, "the OpenCL loader finds no platform");
  std::vector<Hardware> found, ranked;
  for (Handle platform : platforms) add_platform(found, platform);
  const auto merit = [](const Hardware& hardware) {
    return std::array{hardware.reason.empty(), hardware.target.is_gpu, hardware.same_bits};
  };
  // Equals keep the loader's order.
  for (const Hardware& hardware : found)
    ranked.insert(std::ranges::upper_bound(ranked, merit(hardware), std::greater(), merit), hardware);
  return ranked;
}

}  // namespace

const std::vector<Hardware>& all_hardware() {
  return immortal<Lazy<std::vector<Hardware>>>().get(find_hardware);
}

}  // namespace isokern::backends::opencl
