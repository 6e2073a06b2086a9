#include "random_kernels/run.hpp"

#include <cstring>
#include <sstream>

#include "isokern/isokern.hpp"
#include "random_kernels/build.hpp"
#include "random_kernels/numbers.hpp"

namespace random_kernels {
namespace {

using Bytes = isokern::Array<unsigned char>;
using isokern::detail::check;

// Inputs are kept from one program to the next, since a wide one takes longer to fill than to use.
Bytes& input_bytes(ik_type type, std::size_t key, std::uint64_t length) {
  static std::map<std::pair<ik_type, std::size_t>, Bytes> kept;
  Bytes& bytes = kept[{type, key}];
  const std::size_t size = size_of(type);
  if (bytes.size() >= length * size) return bytes;
  length += length / 8;
  bytes = Bytes(length * size);
  const auto host = bytes.overwrite();
  for (std::uint64_t i = 0; i < length; ++i) {
    const Bits bits = input_value(type, key, i);
    std::memcpy(host.data() + i * size, &bits, size);
  }
  return bytes;
}

std::vector<Bytes> make_arrays(const Program& program) {
  std::vector<Bytes> made;
  for (const Array& array : program.arrays) {
    if (array.role >= Role::local) {
      made.emplace_back();
    } else if (array.is_alias) {
      made.push_back(made.back().slice(0, made.back().size()));
    } else {
      const std::uint64_t size = size_of(array.type), length = program.length_of(array) + array.is_misaligned;
      Bytes zeros(length * size);
      Bytes& whole = array.role == Role::input ? input_bytes(array.type, made.size(), length) : zeros;
      made.push_back(whole.slice(array.is_misaligned * size, length * size));
    }
  }
  return made;
}

void launch(const Program& program, const std::vector<Bytes>& arrays) {
  ik_kernel* kernel = nullptr;
  check(ik_kernel_create(build(program).handle(), "random", &kernel));
  const std::unique_ptr<ik_kernel, decltype(&ik_kernel_release)> owned(kernel, ik_kernel_release);
  std::vector<ik_argument> arguments;
  arguments.reserve(program.scalars.size() + arrays.size() + 1);
  for (const Scalar& scalar : program.scalars)
    arguments.push_back({nullptr, &scalar.bits, size_of(scalar.type)});
  for (std::size_t i = 0; i < arrays.size(); ++i) {
    if (program.arrays[i].role < Role::local) arguments.push_back({arrays[i].handle(), nullptr, 0});
  }
  const auto [x, y, z] = program.grid;
  arguments.push_back({nullptr, &x, sizeof x});
  const std::uint64_t width = program.form == Program::Form::plain     ? x
                              : program.form == Program::Form::guarded ? x + -x % 128
                                                                       : x / 3 + 1;
  const ik_grid grid{
      program.rank, {width, y, z}, {program.group[0], program.group[1], program.group[2]}, 0, nullptr};
  check(ik_launch(kernel, nullptr, &grid, arguments.data(), arguments.size(), nullptr));
}

}  // namespace

Outcome run(const Program& program, const Expected& expected) {
  try {
    const std::vector<Bytes> arrays = make_arrays(program);
    launch(program, arrays);
    for (std::size_t array = 0; array < arrays.size(); ++array) {
      const ik_type type = program.arrays[array].type;
      const auto host = arrays[array].read();
      for (const auto& [element, wanted] : expected[array]) {
        Bits found = 0;
        std::memcpy(&found, host.data() + element * size_of(type), size_of(type));
        if (found == wanted || (is_nan(type, found) && is_nan(type, wanted))) continue;
        std::ostringstream fault;
        fault << "element " << element << " of array " << array << " is 0x" << std::hex << found << ", not 0x"
              << wanted;
        return {IK_OK, fault.str()};
      }
    }
  } catch (const isokern::Error& error) {
    return {error.status(), error.what()};
  }
  return {};
}

std::string describe(const Program& program) {
  std::ostringstream text;
  text << "grid " << program.grid[0] << ' ' << program.grid[1] << ' ' << program.grid[2] << ", group "
       << program.group[0] << ' ' << program.group[1] << ' ' << program.group[2] << ", scalars" << std::hex;
  for (const Scalar& scalar : program.scalars) text << " 0x" << scalar.bits;
  for (std::size_t i = 0; i < program.arrays.size(); ++i) {
    if (program.arrays[i].is_alias) text << ", array " << i << " is the one before it";
  }
  return text.str() + "\n" + build(program).text();
}

}  // namespace random_kernels
