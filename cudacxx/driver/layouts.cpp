#include "driver/layouts.hpp"

#include <cxxabi.h>

#include <algorithm>
#include <cstdlib>
#include <map>
#include <memory>
#include <set>
#include <sstream>

#include "driver/error.hpp"

namespace isokern::cudacxx {
namespace {

struct Layout {
  std::string bits;
  std::string offsets;  // of the bases, then of the fields

  auto operator<=>(const Layout&) const = default;
};

struct Dump {
  // By full name. Local types and the lambdas of a template can share one.
  std::map<std::string, std::set<Layout>> layouts;
  // Where the types that code was generated for are defined, by key.
  std::map<std::string, std::string> positions;
};

// "Foo" of "struct n::Foo<int>", and "a.cu:4:61" of "class (lambda at a.cu:4:61)".
std::string short_name(const std::string& type) {
  if (const std::size_t at = type.rfind(" at "); at != std::string::npos && type.ends_with(')'))
    return type.substr(at + 4, type.size() - at - 5);
  std::string name;
  int depth = 0;
  for (const char c : type) {
    if (c == '<' || c == '>') {
      depth += c == '<' ? 1 : -1;
    } else if (depth == 0) {
      name += c;
    }
  }
  return name.substr(name.find_last_of(": ") + 1);
}

// A template's instances share a short name. Those of long double are kept apart, since they always differ
// and a host may use them beside the device's.
std::string key(const std::string& type, const std::string& template_arguments = "") {
  const bool is_long = (type + template_arguments).find("long double") != std::string::npos;
  return short_name(type) + (is_long && !type.ends_with(')') ? "<long double>" : "");
}

// "n::Foo" of `%"struct.n::Foo.12" = type { i8 }`.
std::string name_in_llvm_type(const std::string& definition) {
  const std::size_t start = definition.find('.') + 1;
  std::string name = definition.substr(start, definition.find(" = type") - start);
  std::erase(name, '"');
  const std::size_t suffix = name.find_last_not_of("0123456789");
  return suffix != std::string::npos && name[suffix] == '.' ? name.substr(0, suffix) : name;
}

// "a.cu:2:15" of "CXXRecordDecl 0x55 <a.cu:2:15, col:76> col:40 struct Foo definition".
std::string position_in_record(const std::string& record) {
  const std::size_t start = record.find('<') + 1;
  std::size_t end = start;
  do {
    end = record.find_first_of(",>", end + 1);
  } while (end != std::string::npos && (record[end - 1] < '0' || record[end - 1] > '9'));
  return record.substr(start, end - start);
}

Dump read_dump(const std::string& text) {
  Dump dump;
  std::string type, position, template_arguments, value;
  Layout layout;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    const auto is = [&](std::string_view label) {
      if (line.starts_with(label)) value = line.substr(label.size());
      return line.starts_with(label);
    };
    if (is("Type: ")) {
      type = value;
      layout = {};
    } else if (is("  Size:")) {
      layout.bits = value;
    } else if (is("  BaseOffsets: ")) {
      if (value != "[]>") layout.offsets = value.substr(0, value.size() - 1) + ' ';
    } else if (is("  FieldOffsets: ")) {
      layout.offsets += value.substr(0, value.size() - 1);
      dump.layouts[type].insert(layout);
    } else if (is("Record: ")) {
      position = position_in_record(value);
      template_arguments.clear();
    } else if (is("|-TemplateArgument") || is("| |-TemplateArgument") || is("| `-TemplateArgument")) {
      template_arguments += value;
    } else if (is("  LLVMType:")) {
      const std::string name = name_in_llvm_type(value);
      dump.positions.emplace(short_name(name) == "anon" ? position : key(name, template_arguments), position);
    }
  }
  return dump;
}

const Layout* first_missing(const std::set<Layout>& layouts, const std::set<Layout>& from) {
  const auto found = std::ranges::find_if(layouts, [&](const Layout& one) { return !from.contains(one); });
  return found == layouts.end() ? nullptr : &*found;
}

std::string describe(const Layout& layout) {
  return std::to_string(std::stoull(layout.bits) / 8) + " bytes, with members at bits " + layout.offsets;
}

}  // namespace

void compare_layouts(const std::string& device_dump, const std::string& host_dump) {
  const Dump device = read_dump(device_dump), host = read_dump(host_dump);
  for (const auto& [type, on_device] : device.layouts) {
    const auto on_host = host.layouts.find(type);
    const auto used = device.positions.find(key(type));
    if (on_host == host.layouts.end() || used == device.positions.end()) continue;
    const Layout* only_device = first_missing(on_device, on_host->second);
    const Layout* only_host = first_missing(on_host->second, on_device);
    if (only_device == nullptr || only_host == nullptr) continue;
    throw Diagnostic(used->second + ": error: the layout of '" + type +
                     "' differs between host and device\n" + "  host:   " + describe(*only_host) +
                     "\n  device: " + describe(*only_device) +
                     "\n  Look for long double, bit-fields, or a member that depends on __CUDA_ARCH__.");
  }
}

void check_kernel_type(const std::string& source_path, const std::string& mangled_name) {
  if (!mangled_name.starts_with("_Z")) return;
  const std::unique_ptr<char, decltype(&std::free)> name(
      abi::__cxa_demangle(mangled_name.c_str(), nullptr, nullptr, nullptr), std::free);
  if (name != nullptr && std::string_view(name.get()).find("long double") != std::string_view::npos) {
    throw Diagnostic(source_path + ": error: the kernel '" + name.get() +
                     "' takes a long double, whose layout differs between host and device");
  }
}

}  // namespace isokern::cudacxx
