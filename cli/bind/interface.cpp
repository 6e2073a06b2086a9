#include "bind/interface.hpp"

#include <bit>
#include <charconv>
#include <map>
#include <set>
#include <sstream>

namespace isokern::cli {
namespace {

using Note = std::vector<std::string>;

constexpr std::uint64_t largest_type = std::uint64_t{1} << 31;
// In the order of ik_type.
constexpr std::array<std::string_view, 12> basic_names{"void", "bool", "i8",  "u8",  "i16", "u16",
                                                       "i32",  "u32",  "i64", "u64", "f32", "f64"};

void require(bool holds, const std::string& what) {
  if (!holds) throw std::runtime_error("the module's notes on " + what + " are wrong; compile it again");
}

template <class T = std::uint64_t>
T number(const Note& note, std::size_t field) {
  const std::string& text = note.at(field);
  T value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  require(error == std::errc() && end == text.data() + text.size(), '"' + note[1] + '"');
  return value;
}

class Reader {
 public:
  explicit Reader(const Module& module) : module_(module) {}

  Interface run() {
    for (std::size_t index = 0; ik_module_note(module_.handle(), index, 0) != nullptr; ++index) {
      Note note;
      while (const char* field = ik_module_note(module_.handle(), index, note.size()))
        note.emplace_back(field);
      read(note);
    }
    for (const std::string& name : module_.kernel_names()) {
      if (!unusable_.contains("kernel \"" + name + '"')) add_kernel(name);
    }
    for (std::size_t i = 0; const char* name = ik_module_variable_name(module_.handle(), i); ++i) {
      if (!unusable_.contains("variable \"" + std::string(name) + '"')) add_variable(name);
    }
    return std::move(interface_);
  }

 private:
  // Those of other kinds are for other tools.
  void read(const Note& note) {
    const auto is = [&](const char* kind, std::size_t fields, bool is_in_place = true) {
      require(note[0] != kind || (note.size() >= fields && is_in_place), "a " + note[0]);
      return note[0] == kind;
    };
    std::vector<Declaration>& declarations = interface_.declarations;
    if (is("struct", 4)) {
      const Declaration& added =
          declarations.emplace_back(Declaration{note[1], number(note, 2), number(note, 3)});
      require(added.size - 1 < largest_type && std::has_single_bit(added.alignment) &&
                  added.size % added.alignment == 0,
              '"' + added.name + '"');
    } else if (is("member", 4, !declarations.empty())) {
      add_member(declarations.back(), note);
    } else if (is("hidden", 3, !declarations.empty())) {
      declarations.back().has_hidden_members = true;
      interface_.skipped.push_back("member \"" + note[1] + "\" of \"" + declarations.back().name +
                                   "\": " + note[2]);
    } else if (is("constructed", 1, !declarations.empty())) {
      interface_.skipped.push_back("the constructors and default values of \"" + declarations.back().name +
                                   "\": set each member yourself");
    } else if (is("enum", 3)) {
      const Type base = type_named(note[2]);
      require(!base.basic.empty() && base.size != 0 && base.basic[0] != 'f', '"' + note[1] + '"');
      declarations.push_back({note[1], base.size, base.alignment, {}, base});
    } else if (is("enumerator", 3, !declarations.empty())) {
      const bool is_negative = note[2].starts_with('-');
      declarations.back().enumerators.push_back(
          {note[1], is_negative ? number<std::int64_t>(note, 2) : number(note, 2), is_negative});
    } else if (is("kernel", 2) || is("variable", 3)) {
      subject_ = note[0] + " \"" + note[1] + '"';
      if (note[0] == "kernel") parameters_ = &parameter_notes_[note[1]];
      if (note[0] == "variable") variable_types_[note[1]] = note[2];
    } else if (is("parameter", 4, parameters_ != nullptr)) {
      parameters_->push_back(note);
    } else if (is("unusable", 2)) {
      unusable_.insert(subject_);
      interface_.skipped.push_back(subject_ + ": " + note[1]);
    }
  }

  void add_member(Declaration& owner, const Note& note) const {
    Member member{note[1], type_named(note[2]), number(note, 3)};
    const std::string what = '"' + owner.name + '"';
    for (std::size_t field = 4; field < note.size(); ++field) {
      member.extents.push_back(number(note, field));
      require(member.extents.back() < largest_type && member.size() < largest_type, what);
    }
    const std::uint64_t end =
        owner.members.empty() ? 0 : owner.members.back().offset + owner.members.back().size();
    require(member.size() != 0 && member.offset >= end && member.offset < owner.size &&
                member.offset + member.size() <= owner.size &&
                (!member.type.basic.empty() || member.type.declaration + 1 < interface_.declarations.size()),
            what);
    owner.members.push_back(std::move(member));
  }

  Type declared_type(std::size_t index) const {
    return {"", index, interface_.declarations[index].size, interface_.declarations[index].alignment};
  }

  Type type_named(const std::string& name) const {
    if (name.starts_with('#')) {
      const std::size_t index = number({name.substr(1), name}, 0);
      require(index < interface_.declarations.size(), "the type " + name);
      return declared_type(index);
    }
    require(name == "char" || name == "f16" || std::ranges::count(basic_names, name) != 0,
            "the type \"" + name + '"');
    const std::uint64_t size = name == "void"                     ? 0
                               : name == "bool" || name == "char" ? 1
                                                                  : std::stoul(name.substr(1)) / 8;
    return {name, 0, size, std::max<std::uint64_t>(size, 1)};
  }

  // For what the notes do not name: a number, or else a struct of which only the size is known.
  Type plain_type(ik_type type, std::uint64_t size, std::uint64_t alignment, const std::string& user) {
    if (type != IK_VOID && type <= IK_F64) return type_named(std::string(basic_names[type]));
    const std::string name = "Bytes" + std::to_string(size);
    interface_.skipped.push_back("the members of " + user + ": the module does not record them, so it has " +
                                 name);
    std::vector<Declaration>& all = interface_.declarations;
    const auto is_it = [&](const Declaration& made) {
      return made.name == name && made.alignment == alignment;
    };
    if (std::ranges::none_of(all, is_it))
      all.push_back({name, size, alignment, {{"bytes", type_named("u8"), 0, {size}}}});
    return declared_type(static_cast<std::size_t>(std::ranges::find_if(all, is_it) - all.begin()));
  }

  std::vector<ik_parameter_info> parts_of(const std::string& kernel_name) const {
    const auto kernel = detail::create_kernel(module_, kernel_name);
    std::vector<ik_parameter_info> parts;
    while (const ik_parameter_info* info = ik_kernel_parameter(kernel.get(), parts.size()))
      parts.push_back(*info);
    return parts;
  }

  void add_kernel(const std::string& name) {
    const std::string what = "kernel \"" + name + '"';
    const std::vector<ik_parameter_info> parts = parts_of(name);
    if (!parameter_notes_.contains(name)) {
      for (const ik_parameter_info& info : parts) {
        const ik_parameter& part = info.parameter;
        const bool is_array = part.type == IK_PTR_GLOBAL,
                   is_untyped = part.element == IK_VOID && part.size == 1;
        parameter_notes_[name].push_back(
            {"parameter", "", is_array && is_untyped ? "void" : "", is_array ? "array" : "value"});
      }
    }
    BoundKernel kernel{name};
    std::size_t next = 0;
    for (const Note& note : parameter_notes_[name]) {
      require(next < parts.size(), what);
      const ik_parameter_info& info = parts[next++];
      const ik_parameter& part = info.parameter;
      const bool is_array = part.type == IK_PTR_GLOBAL;
      const std::string user = "parameter " + std::to_string(kernel.parameters.size() + 1) + " of " + what;
      const Parameter& added = kernel.parameters.emplace_back(Parameter{
          note[1],
          note[2].empty() ? plain_type(is_array ? part.element : part.type, part.size, part.alignment, user)
                          : type_named(note[2]),
          is_array, note[3] == "input", note.size() > 4 ? number<unsigned>(note, 4) : 0,
          is_array && info.writes != 0});
      require(is_array == (note[3] != "value") && (is_array || added.type.size == part.size) &&
                  added.rank <= (is_array ? 3 : 0),
              what);
      for (unsigned axis = 0; axis < added.rank; ++axis)
        require(next < parts.size() && parts[next++].parameter.type == IK_I64, what);
    }
    require(next == parts.size(), what);
    interface_.kernels.push_back(std::move(kernel));
  }

  void add_variable(const std::string& name) {
    ik_module_variable found{};
    ik_array* array = nullptr;
    detail::check(ik_module_find_variable(module_.handle(), name.c_str(), &found, &array));
    ik_array_release(array);
    const std::string what = "variable \"" + name + '"';
    const Type type = variable_types_.contains(name)
                          ? type_named(variable_types_[name])
                          : plain_type(found.element, found.element_size, found.alignment, what);
    require(type.size != 0 && found.length * found.element_size % type.size == 0, what);
    interface_.variables.push_back({name, type});
  }

  const Module& module_;
  Interface interface_;
  std::map<std::string, std::vector<Note>> parameter_notes_;
  std::map<std::string, std::string> variable_types_;
  std::set<std::string> unusable_;
  std::string subject_;  // the latest kernel or variable
  std::vector<Note>* parameters_ = nullptr;
};

std::string portable_text(const Module& module) {
  std::istringstream lines(module.text());
  std::string text;
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("note ") || line.starts_with("host ")) continue;
    if (line.starts_with("file ")) {
      const std::size_t start = line.find('"') + 1;
      // The second is a backslash.
      for (const std::string_view separator : {"/", "\\5c"}) {
        if (const std::size_t last = line.rfind(separator); last != std::string::npos)
          line.erase(start, last + separator.size() - start);
      }
    }
    text += line.starts_with("end module") ? "end module\n" : line + '\n';
  }
  return Module::parse(text).text();  // which has a checksum again
}

}  // namespace

std::uint64_t Member::size() const {
  std::uint64_t bytes = type.size;
  for (const std::uint64_t extent : extents) bytes *= extent;
  return bytes;
}

Interface read_interface(const Module& module) {
  Interface read = Reader(module).run();
  read.module_text = portable_text(module);
  return read;
}

}  // namespace isokern::cli
