#include "pinvoke/passing.hpp"

#include <algorithm>

namespace isokern::pinvoke {
namespace {

using Form = Passing::Form;
using Kind = Type::Kind;

// In lower case: "n" and "byte" of both nByte and n_byte.
std::vector<std::string> words_of(const std::string& name) {
  std::vector<std::string> words(1);
  bool after_lower = false;
  for (const char letter : name) {
    const bool is_upper = letter >= 'A' && letter <= 'Z';
    if (letter == '_' || (is_upper && after_lower)) words.emplace_back();
    if (letter != '_' && letter != '@')
      words.back() += is_upper ? static_cast<char>(letter - 'A' + 'a') : letter;
    after_lower = letter >= 'a' && letter <= 'z';
  }
  std::erase(words, "");
  return words;
}

enum class Measure { none, size, count };

// Only a name that is nothing but a measure, or whose other words start the pointer's name, is taken for one:
// `name, thread_count` is no array.
Measure measure_of(const Parameter& parameter, const std::string& pointer) {
  const Type& type = parameter.type;
  if (type.kind != Kind::number || type.wider().kind == 'f' || type.wider().size == 1) return Measure::none;
  const std::string subject = [&] {
    std::string letters;
    for (const std::string& word : words_of(pointer)) letters += word;
    return letters;
  }();
  std::string name;
  for (const std::string& word : words_of(parameter.name)) name += word;
  for (const std::string_view word :
       {"count", "length", "len", "num", "n", "size", "bytes", "nbytes", "nbyte"}) {
    const bool is_about_it =
        (name.ends_with(word) && subject.starts_with(name.substr(0, name.size() - word.size()))) ||
        (name.starts_with(word) && subject.starts_with(name.substr(word.size())));
    if (is_about_it)
      return word == "size" || word.find("byte") != std::string_view::npos ? Measure::size : Measure::count;
  }
  return Measure::none;
}

Measure measure_after(const std::vector<Parameter>& parameters, std::size_t pointer) {
  const auto measure_at = [&](std::size_t index) {
    return index < parameters.size() ? measure_of(parameters[index], parameters[pointer].name)
                                     : Measure::none;
  };
  // With two, as fread has, neither is the length.
  const bool has_second = pointer + 2 < parameters.size() &&
                          parameters[pointer].type.target->kind == Kind::nothing &&
                          parameters[pointer + 2].type.use == Type::Use::address_sized;
  return has_second || measure_at(pointer + 2) != Measure::none ? Measure::none : measure_at(pointer + 1);
}

bool is_byte(const Type& type) { return type.kind == Kind::number && type.wider().size == 1; }

// A size may be in bytes or in elements, unless those are the same.
bool has_length(const std::vector<Parameter>& parameters, std::size_t pointer) {
  const Type& target = *parameters[pointer].type.target;
  const Measure measure = measure_after(parameters, pointer);
  return measure == Measure::count ||
         (measure == Measure::size && (is_byte(target) || target.kind == Kind::nothing));
}

bool is_narrow_text(const Type& type) { return is_text(type) && type.target->use == Type::Use::character; }

Form form_of_pointer(const Parameter& parameter, bool is_array) {
  const Type& target = *parameter.type.target;
  if (is_text(parameter.type) && parameter.count == 0) return Form::text;
  switch (target.kind) {
    case Kind::nothing: return is_array ? Form::span : Form::as_it_is;
    case Kind::pointer:
      if (is_narrow_text(target)) return is_array || target.is_const ? Form::texts : Form::text_out;
      return is_array || target.is_const ? Form::as_it_is : Form::out;
    case Kind::handle:
    case Kind::callback: return is_array || target.is_const ? Form::span : Form::out;
    case Kind::record:
      if (target.record->is_over_aligned()) return Form::as_it_is;
      return is_array ? Form::span : target.is_const ? Form::in : Form::ref;
    default:
      return is_array || target.is_const || is_byte(target) || target.use == Type::Use::wide_character
                 ? Form::span
                 : Form::ref;
  }
}

bool point_to_the_same(const Type& a, const Type& b) {
  if (a.kind != Kind::pointer || b.kind != Kind::pointer) return false;
  const Type &first = *a.target, &second = *b.target;
  return first.kind == second.kind && first.kind != Kind::pointer && first.number == second.number &&
         first.use == second.use && first.record == second.record && first.enumeration == second.enumeration;
}

}  // namespace

bool is_text(const Type& type) {
  return type.kind == Type::Kind::pointer && type.target->is_const &&
         (type.target->use == Type::Use::character || type.target->use == Type::Use::wide_character);
}

std::vector<Passing> passing_to_c(const Signature& function) {
  const std::vector<Parameter>& parameters = function.parameters;
  std::vector<Passing> all(parameters.size());
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    const Parameter& parameter = parameters[i];
    if (parameter.type.kind == Kind::callback && parameter.type.callback->is_usable)
      all[i].form = Form::delegate;
    if (parameter.type.kind != Kind::pointer) continue;
    all[i].form =
        form_of_pointer(parameter, parameter.is_array || measure_after(parameters, i) != Measure::none);
    if (all[i].form == Form::as_it_is || parameter.count != 0 || !has_length(parameters, i)) continue;
    all[i + 1].form = Form::length;
    // As in add(float* sum, const float* a, const float* b, int n).
    for (std::size_t earlier = i; all[i].form == Form::span && earlier-- > 0;) {
      if (!point_to_the_same(parameters[earlier].type, parameter.type) || all[earlier].form == Form::text)
        break;
      all[earlier] = {Form::span, i};
    }
  }
  return all;
}

std::vector<Passing> passing_from_c(const Signature& callback) {
  const std::vector<Parameter>& parameters = callback.parameters;
  std::vector<Passing> all(parameters.size());
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    const Type& type = parameters[i].type;
    if (type.kind != Kind::pointer) continue;
    // A void* that is not const is usually the caller's context.
    const bool is_context = type.target->kind == Kind::nothing && !type.target->is_const;
    if (has_length(parameters, i) && !is_context && type.target->kind != Kind::pointer &&
        !type.target->varies()) {
      all[i].form = Form::span;
      all[i + 1].form = Form::length;
    } else if (is_text(type)) {
      // Text that may have a length need not end in a zero.
      const bool may_have_length =
          i + 1 < parameters.size() && parameters[i + 1].type.kind == Kind::number &&
          (parameters[i + 1].name.empty() || measure_after(parameters, i) != Measure::none ||
           parameters[i + 1].type.use == Type::Use::address_sized);
      if (!may_have_length) all[i].form = Form::text;
    }
  }
  return all;
}

}  // namespace isokern::pinvoke
