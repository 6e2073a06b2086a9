// Decides how each parameter appears in C#. C does not say what a pointer is for, so this goes by its type
// and by the name of the parameter after it. docs/bindings.md has the rules.
#pragma once

#include <optional>

#include "pinvoke/header.hpp"

namespace isokern::pinvoke {

struct Passing {
  enum class Form {
    as_it_is,
    text,
    texts,     // an array of strings
    text_out,  // const char**
    span,
    length,  // of the parameter before it, so C# leaves it out
    in,
    ref,
    out,
    delegate
  };

  Form form = Form::as_it_is;
  std::optional<std::size_t> as_long_as{};  // a later span, whose length C is given for both
};

// A pointer to const char or const wchar_t.
bool is_text(const Type& type);

std::vector<Passing> passing_to_c(const Signature& function);
std::vector<Passing> passing_from_c(const Signature& callback);

}  // namespace isokern::pinvoke
