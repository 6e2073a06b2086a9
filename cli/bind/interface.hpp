// What a module offers a program, in no language's terms. Each writer turns it into one language.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "isokern/module.hpp"

namespace isokern::cli {

struct Type {
  std::string basic;            // bool, char, i8 to u64, f16 to f64 or void; empty if it is declared
  std::size_t declaration = 0;  // in Interface::declarations
  std::uint64_t size = 0, alignment = 1;
};

struct Member {
  std::string name;
  Type type;
  std::uint64_t offset = 0;
  std::vector<std::uint64_t> extents{};  // if it is an array

  std::uint64_t size() const;
};

struct Enumerator {
  std::string name;
  std::uint64_t bits = 0;
  bool is_negative = false;
};

// A struct, whose members are in order and do not overlap; or an enum, if it has an underlying type.
struct Declaration {
  std::string name;
  std::uint64_t size = 0, alignment = 1;
  std::vector<Member> members{};
  std::optional<Type> underlying{};
  std::vector<Enumerator> enumerators{};
  bool has_hidden_members = false;  // and so its gaps hold data
};

struct Parameter {
  std::string name;  // empty if the module has none
  Type type;
  bool is_array = false, is_const = false;
  unsigned rank = 0;        // of an array whose extents are passed after it
  bool is_written = false;  // by the kernel's code, whatever its declaration says
};

struct BoundKernel {
  std::string name;
  std::vector<Parameter> parameters{};
};

struct BoundVariable {
  std::string name;
  Type type;
};

struct Interface {
  // Without what differs from one machine to the next: folders, and the host's layout, which sized types
  // replace.
  std::string module_text;
  std::vector<Declaration> declarations;  // each after those that it uses
  std::vector<BoundKernel> kernels;
  std::vector<BoundVariable> variables;
  std::vector<std::string> skipped;  // each a sentence
};

// Throws if the module's notes are malformed, or disagree with its kernels.
Interface read_interface(const Module& module);

}  // namespace isokern::cli
