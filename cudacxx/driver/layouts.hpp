// A struct that the host and a kernel lay out differently would be misread without any sign.
#pragma once

#include <string>

namespace isokern::cudacxx {

// Takes what Clang's -fdump-record-layouts-simple printed in each pass, and throws a Diagnostic if a type
// that device code uses differs between them.
void compare_layouts(const std::string& device_dump, const std::string& host_dump);

// Throws a Diagnostic if the kernel's type mentions long double, which is only a double in device code.
void check_kernel_type(const std::string& source_path, const std::string& mangled_name);

}  // namespace isokern::cudacxx
