#include "pinvoke/passing.hpp"

#include <algorithm>

namespace isokern::pinvoke {
namespace {

using Form = Passing::Form;
using Kind = Type::Kind;

// "nbyte" of both nByte and n_byte.
std::string plain_letters(const std::string& name) {
  std::string letters;
  for (const char letter : name) {
    if (letter != '_')
      letters += letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
  }
  return letters;
}

enum class Measure { none, size, count };

// Whatever else its name says must start the pointer's name: `name, thread_count` is no array.
Measure measure_of(const Parameter& parameter, const std::string& pointer) {
  const Type& type = parameter.type;
  if (type.kind != Kind::number || type.wider().kind == 'f' || type.wider().size == 1) return Measure::none;
  const std::string name = plain_letters(parameter.name), subject = plain_letters(pointer);
  const auto is_subject = [&](const std::string& rest) {
    return subject.starts_with(rest) ||
           (rest.ends_with('y') && subject == rest.substr(0, rest.size() - 1) + "ies");
  };
  const auto says = [&](std::string_view word) {
    return (name.ends_with(word) && is_subject(name.substr(0, name.size() - word.size()))) ||
           (name.starts_with(word) && is_subject(name.substr(word.size())));
  };
  if (says("size") || says("bytes") || says("nbytes") || says("nbyte")) return Measure::size;
  // An n at the end is more often a word's last letter, as in `in` or `min`.
  const bool is_count = says("count") || says("length") || says("len") || says("num") ||
                        (name.starts_with('n') && is_subject(name.substr(1)));
  return is_count ? Measure::count : Measure::none;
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

// As in name_of(int key, const char** name, int* length), whose text need not end in a zero.
bool may_get_length(const std::vector<Parameter>& parameters, std::size_t pointer) {
  if (pointer + 1 == parameters.size() || parameters[pointer + 1].type.kind != Kind::pointer) return false;
  const Parameter next{parameters[pointer + 1].name, *parameters[pointer + 1].type.target};
  return next.name.empty() ? next.type.kind == Kind::number
                           : measure_of(next, parameters[pointer].name) != Measure::none;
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
      // A named pointer is one that the library gives out, as zlib does a gzFile.
      if (target.record->is_over_aligned() || parameter.type.is_named_pointer) return Form::as_it_is;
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

// As in main(int argc, const char** argv), or axpy(int n, float a, const float* x, float* y). Such a number
// may be an index instead, so the pointer must look like an array too, and the number stays.
bool follows_its_count(const std::vector<Parameter>& parameters, const std::vector<Passing>& earlier,
                       std::size_t pointer) {
  const Parameter& array = parameters[pointer];
  bool is_counted = false, has_const_twin = false;
  for (std::size_t i = 0; i < pointer; ++i) {
    is_counted = is_counted || parameters[i].name == "argc" ||
                 (earlier[i].form != Form::length && measure_of(parameters[i], array.name) == Measure::count);
    has_const_twin = has_const_twin || (is_counted && point_to_the_same(parameters[i].type, array.type) &&
                                        parameters[i].type.target->is_const);
  }
  if (is_narrow_text(*array.type.target))
    return is_counted && (array.name.ends_with('s') || array.name == "argv");
  return has_const_twin && array.type.target->kind == Kind::number;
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
    // After a struct, a size is more often something else's.
    const Measure measure = measure_after(parameters, i);
    const bool is_measured =
        parameter.type.target->kind == Kind::record ? measure == Measure::count : measure != Measure::none;
    // An array of one, such as an mpz_t, is a way to pass by reference.
    all[i].form = form_of_pointer(parameter, (parameter.is_array && parameter.count != 1) || is_measured ||
                                                 follows_its_count(parameters, all, i));
    if (all[i].form == Form::text_out && may_get_length(parameters, i)) all[i].form = Form::out;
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
