// Builds a kernel's source, through the cache, and keeps it loaded.
#include "backends/common/services.hpp"
#include "backends/opencl/device.hpp"
#include "platform/sha256.hpp"
#include "platform/signal_handlers.hpp"
#include "platform/text.hpp"

namespace isokern::backends::opencl {

Owned Device::build_source(const std::string& kernel_name, const std::string& text) {
  const char* start = text.c_str();
  int result = 0;
  Owned program(driver_.CreateProgramWithSource(context().context, 1, &start, nullptr, &result),
                driver_.ReleaseProgram);
  check(result, "start the driver's compiler");
  result = driver_.BuildProgram(program.get(), 1, &hardware_.device, hardware_.build_options.c_str(), nullptr,
                                nullptr);
  if (result != 0) {
    // The build's own error is the cause, whatever becomes of its log.
    std::string log = "none";
    catching([&] {
      log = ask_for_text("read the log", [&](auto... rest) {
        return driver_.GetProgramBuildInfo(program.get(), hardware_.device, program_build_log, rest...);
      });
    });
    check(result, format("compile \"$\" (the driver's log: $)", kernel_name, log));
  }
  return program;
}

// Null if the driver does not take it.
Owned Device::build_binary(const std::string& binary) {
  const char* start = binary.data();
  const std::size_t size = binary.size();
  int result = 0;
  Owned program(driver_.CreateProgramWithBinary(context().context, 1, &hardware_.device, &size, &start,
                                                nullptr, &result),
                driver_.ReleaseProgram);
  if (result != 0 || driver_.BuildProgram(program.get(), 1, &hardware_.device,
                                          hardware_.build_options.c_str(), nullptr, nullptr) != 0) {
    program.reset();
  }
  return program;
}

// Empty if the driver gives none.
std::string Device::binary_of(Handle program) const {
  std::size_t size = 0;
  if (driver_.GetProgramInfo(program, program_binary_sizes, sizeof size, &size, nullptr) != 0) return "";
  std::string binary(size, '\0');
  std::array starts{binary.data()};
  return driver_.GetProgramInfo(program, program_binaries, sizeof starts, &starts, nullptr) == 0 ? binary
                                                                                                 : "";
}

Owned Device::build(const std::string& kernel_name, const std::string& text) {
  const platform::SignalHandlersKept handlers;
  const platform::IeeeFloatMode ieee;
  Owned program(nullptr, driver_.ReleaseProgram);
  const std::string binary =
      compile_through_cache(kernel_name, hardware_.identity + "\n" + sha256(text), [&] {
        program = build_source(kernel_name, text);
        return binary_of(program.get());
      });
  if (!program && !binary.empty()) program = build_binary(binary);
  if (!program) program = build_source(kernel_name, text);
  return program;
}

std::shared_ptr<Device::Code> Device::load(const std::string& kernel_name, const Source& source) {
  const auto load = [&] {
    const Owned program = build(kernel_name, source.text);
    int result = 0;
    Owned kernel(driver_.CreateKernel(program.get(), source.entry.c_str(), &result), driver_.ReleaseKernel);
    check(result, "load a kernel");
    return std::shared_ptr<Code>(
        new Code{std::move(kernel), read_only_copy(source.tables.data(), source.tables.size())});
  };
  // Its members release themselves.
  return loaded_.get(sha256(source.text) + sha256(source.tables), *this, load,
                     [](const Code&) { return true; });
}

}  // namespace isokern::backends::opencl
