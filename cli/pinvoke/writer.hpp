// Writes a Header as C#. Its parts are in write_*.cpp, by what they write.
#pragma once

#include <optional>

#include "bind/csharp_text.hpp"
#include "bind/place.hpp"
#include "pinvoke/passing.hpp"

namespace isokern::pinvoke {

struct Destination {
  cli::Place place;
  std::string library;
  std::string origin;  // the header's file name
};

// It changes the header's names into C#'s.
std::string write_pinvoke(Header& header, const Destination& destination);

class Writer {
 public:
  Writer(Header& header, const Destination& destination);
  std::string run();

 private:
  // The parts of a friendly function.
  struct Call {
    cli::CSharpNames names;
    std::vector<std::string> parameters{}, before{}, scopes{}, arguments{}, after{};
    std::string length{};  // of the latest string or span
  };

  // writer.cpp
  void choose_names();
  void write_constants();
  cli::CSharpNames new_scope() const;
  std::vector<std::string> parameter_names(const Signature& signature, cli::CSharpNames& scope) const;

  // spelling.cpp. With a system, a type is as that system stores it; without, as Raw takes it on both.
  std::string spell(const Type& type, std::optional<System> system = std::nullopt) const;
  std::string spell(const Record& record) const;
  // As `spell`, but with C#'s bool.
  std::string spell_friendly(const Type& type) const;
  std::string spell_span(const Type& element) const;
  std::string to_system(const Type& type, System system, const std::string& value) const;
  std::string from_system(const Type& type, const std::string& value) const;
  std::string by_system(const PerSystem<std::string>& values) const;

  // write_types.cpp
  void write_enum(const Enum& declared);
  void write_handle(const Record& record);
  void write_record(const Record& record);
  void write_layout(const Record& record, System system, const std::string& declaration);
  void write_array_holder(const Field& field, System system);
  void write_accessors(const Field& field);

  // write_functions.cpp
  void write_raw();
  void write_extern(const Function& function, std::optional<System> system);
  void write_dispatch(const Function& function);
  void write_friendly(const Function& function, const std::vector<Passing>& passing);
  void add_parameter(Call& call, const Parameter& parameter, const std::string& name, Passing::Form form,
                     const std::string& as_long_as) const;
  void add_text(Call& call, const Parameter& parameter, const std::string& name) const;
  void add_memory(Call& call, const Parameter& parameter, const std::string& name, Passing::Form form) const;

  // write_callbacks.cpp
  void write_delegate(const Callback& callback);
  void write_pointer_to(const Callback& callback);
  void write_thunk(const Callback& callback, System system, const std::string& native_type);

  // write_support.cpp
  void write_support();

  Header& header_;
  const Destination& destination_;
  const std::string access_, class_;
  cli::CSharpCode code_;
  cli::CSharpNames members_;
};

// What the generated code names, so the header's own names must give way.
extern const char* const reserved_words;

}  // namespace isokern::pinvoke
