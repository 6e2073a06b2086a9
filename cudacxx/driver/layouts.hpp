// A struct that the host and a kernel lay out differently would be misread without any sign.
#pragma once

#include <string>

namespace isokern::cudacxx {

// Takes what Clang's -fdump-record-layouts-simple printed in each pass, and throws a Diagnostic if a type
// that device code uses differs between them.
void compare_layouts(const std::string& device_dump, const std::string& host_dump);

}  // namespace isokern::cudacxx
