#include "ir/parse.hpp"

#include <algorithm>
#include <unordered_map>

#include "ir/calls.hpp"
#include "ir/tokens.hpp"
#include "platform/text.hpp"

namespace isokern::ir {
namespace {

constexpr std::size_t most_definitions = 10'000;

// Hands out the words of each line that has any.
class Reader {
 public:
  Reader(std::string_view text, std::string_view origin) : text_(text), origin_(origin) {}

  [[noreturn]] void fail_at(std::uint32_t line, const std::string& fault) const {
    throw Failure(IK_ERROR_MODULE, format("$:$: $", origin_, std::max(line, 1U), fault));
  }
  [[noreturn]] void fail(const std::string& fault) const { fail_at(line_, fault); }
  [[noreturn]] void expected(std::string_view what) const {
    fail(format("expected $, but found $", what,
                peek().empty() ? "the end of the line" : quote(peek().substr(0, 40))));
  }

  // False at the end of the text.
  bool next_line() {
    if (!peek().empty()) expected("the end of the line");
    words_.clear();
    taken_ = 0;
    while (words_.empty() && rest_ < text_.size()) {
      line_start_ = rest_;
      rest_ = std::min(text_.find('\n', rest_), text_.size()) + 1;
      words_ = split_line(text_.substr(line_start_, rest_ - 1 - line_start_));
      ++line_;
    }
    return !words_.empty();
  }
  void require_line() {
    if (!next_line()) fail("the module is cut short: it has no `end module` line");
  }

  std::string_view peek() const { return taken_ < words_.size() ? words_[taken_] : std::string_view(); }
  std::string_view take() { return words_[taken_++]; }
  bool accept(std::string_view word) { return peek() == word && !take().empty(); }
  void require(std::string_view word) {
    if (!accept(word)) expected(format("`$`", word));
  }

  // Takes the next word, given what it was parsed as.
  template <class T>
  T take(std::optional<T> parsed, std::string_view what) {
    if (!parsed) expected(what);
    take();
    return *std::move(parsed);
  }
  template <class T>
  T number() {
    return take(parse_number<T>(peek()), "a number");
  }
  std::string string() { return take(unquote(peek()), "a quoted string"); }

  std::uint32_t line() const { return line_; }
  std::string_view before_line() const { return text_.substr(0, line_start_); }

 private:
  std::string_view text_, origin_;
  std::vector<std::string_view> words_;
  std::size_t taken_ = 0, rest_ = 0, line_start_ = 0;
  std::uint32_t line_ = 0;
};

template <class Enum, std::size_t N>
std::optional<Enum> find_named(const std::array<std::string_view, N>& names, std::string_view name) {
  const auto found = std::ranges::find(names, name);
  return found == names.end() ? std::nullopt : std::optional(static_cast<Enum>(found - names.begin()));
}

class FunctionParser {
 public:
  FunctionParser(Reader& reader, const Module& module, CallNames& calls)
      : in_(reader), module_(module), calls_(calls) {}

  Function run(bool is_kernel) {
    function_.is_kernel = is_kernel;
    function_.name = in_.string();
    if (is_kernel) {
      function_.mode = in_.take(find_named<FloatMode>(float_mode_names, in_.peek()), "exact, fused or fast");
      in_.require("rank");
      function_.rank = in_.number<std::uint32_t>();
    }
    while (!in_.peek().empty() && !in_.peek().starts_with('@')) function_.result_types.push_back(type());
    function_.position = position();
    for (in_.require_line(); in_.accept("parameter"); in_.require_line()) {
      if (function_.parameters.size() == limits::parameter_bytes)
        in_.fail(format("a function has more than $ parameters", limits::parameter_bytes));
      function_.parameters.push_back(parameter());
    }
    function_.body = region(0);
    in_.require("end");
    return std::move(function_);
  }

 private:
  Type type() { return in_.take(find_named<Type>(type_names, in_.peek()), "a type"); }

  Position position() {
    Position result{.text_line = in_.line()};
    const std::string_view word = in_.peek();
    if (!word.starts_with('@')) return result;
    const std::size_t colon = word.find(':');
    result.file = parse_number<std::uint32_t>(word.substr(1, colon - 1)).value_or(0);
    if (result.file == 0 || result.file > module_.files.size()) in_.expected("the number of a file");
    result.line = in_.take(parse_number<std::uint32_t>(word.substr(colon + 1)), "@file:line");
    return result;
  }

  Parameter parameter() {
    Parameter result{.value = definition()};
    if (function_.is_kernel && is_pointer(function_.type(result.value))) {
      result.element = type();
      result.size = in_.number<std::uint32_t>();
      result.alignment = in_.number<std::uint32_t>();
    }
    return result;
  }

  ValueId definition() {
    const std::string_view word = in_.peek();
    const std::size_t colon = word.find(':');
    if (!word.starts_with('%') || colon == std::string_view::npos) in_.expected("%name:type");
    const ValueId value =
        function_.add_value(in_.take(find_named<Type>(type_names, word.substr(colon + 1)), "%name:type"));
    if (!values_.emplace(word.substr(0, colon), value).second)
      in_.fail(format("$ is defined twice", quote(word.substr(0, colon))));
    return value;
  }

  template <class Id>
  Id use(const std::unordered_map<std::string_view, Id>& names, std::string_view what) {
    const auto found = names.find(in_.peek());
    return in_.take(found == names.end() ? std::nullopt : std::optional(found->second), what);
  }

  // Stops at the line that ends it.
  Region region(std::uint64_t depth) {
    if (depth > limits::nesting)
      in_.fail(format("branches and loops nest more than $ deep", limits::nesting));
    Region result;
    for (; in_.peek() != "end" && in_.peek() != "else"; in_.require_line()) {
      if (++instruction_count_ > limits::instructions)
        in_.fail(format("a function has more than $ instructions", limits::instructions));
      result.push_back(instruction());
      if (!is_construct(result.back().op)) continue;
      do {
        in_.require_line();
        result.back().regions.push_back(region(depth + 1));
      } while (in_.accept("else"));
      in_.require("end");
    }
    return result;
  }

  Instruction instruction() {
    Instruction result;
    while (in_.peek().starts_with('%')) result.results.push_back(definition());
    if (!result.results.empty()) in_.require("=");
    const bool returns = in_.accept("return");
    result.op = returns ? Op::break_ : in_.take(find_operation(in_.peek()), "an operation");

    if (is_construct(result.op)) {
      if (!in_.peek().starts_with('^')) in_.expected("a ^label");
      result.label = labels_[in_.take()] = function_.add_label();
    } else if (is_jump(result.op) && !returns) {
      result.label = use(labels_, "the ^label of a construct around this line");
    } else if (result.op == Op::call) {
      result.immediates[0] = calls_.refer(in_.string());
    }
    while (in_.peek().starts_with('%'))
      result.operands.push_back(use(values_, "a value that is already defined"));
    if (in_.accept("->")) {
      while (in_.peek().starts_with('%')) result.parameters.push_back(definition());
    }

    if (result.op == Op::constant && !result.results.empty()) {
      const Type constant_type = function_.type(result.result());
      result.immediates[0] = in_.take(parse_constant(constant_type, in_.peek()),
                                      format("a constant of type $", name_of(constant_type)));
    } else if (result.op != Op::call) {
      for (unsigned i = 0; i < describe(result.op).immediates; ++i)
        result.immediates[i] = in_.number<std::uint64_t>();
    }
    if (result.op != Op::loop && !result.parameters.empty()) in_.fail("only a loop has parameters");
    result.position = position();
    return result;
  }

  Reader& in_;
  const Module& module_;
  CallNames& calls_;
  Function function_;
  std::unordered_map<std::string_view, ValueId> values_;
  std::unordered_map<std::string_view, Label> labels_;
  std::uint64_t instruction_count_ = 0;
};

void parse_header(Reader& in) {
  if (!in.next_line() || !in.accept("isokern") || !in.accept("module")) {
    in.fail("this is not an Isokern module: it does not start with `isokern module`");
  }
  const auto version = in.number<unsigned>();
  if (version != format_version) {
    in.fail(
        format("the module has format version $, and this Isokern reads up to $", version, format_version));
  }
}

std::string parse_host_layout(Reader& in) {
  const std::string own = sizeof(long) == 8 ? "lp64" : "llp64";
  std::string layout = in.string();
  if (layout == own) return layout;
  in.fail(format(
      "the module was built for the host layout $, and this host's is $: its arguments have a `long`, a "
      "`wchar_t` or a bit-field. Compile it with --target, or use types of fixed width",
      quote(layout), quote(own)));
}

std::string parse_bytes(Reader& in) {
  std::string bytes;
  const std::string_view digits = in.peek();
  if (digits.empty() || digits.size() % 2 != 0) in.expected("pairs of hexadecimal digits");
  if (digits.size() / 2 > limits::data_bytes)
    in.fail(format("the data has more than $ bytes", limits::data_bytes));
  for (std::size_t i = 0; i < digits.size(); i += 2) {
    const auto byte = parse_number<std::uint8_t>(digits.substr(i, 2), 16);
    if (!byte) in.expected("pairs of hexadecimal digits");
    bytes += static_cast<char>(*byte);
  }
  in.take();
  return bytes;
}

Data parse_data(Reader& in) {
  const auto alignment = in.number<std::uint32_t>();
  if (!std::has_single_bit(alignment) || alignment > limits::alignment)
    in.fail("the data's alignment is wrong");
  return {parse_bytes(in), alignment};
}

ModuleVariable parse_variable(Reader& in, const Module& module) {
  ModuleVariable variable{.name = in.string(), .is_constant = in.accept("constant")};
  if (!variable.is_constant) in.require("writable");
  variable.element = in.take(find_named<Type>(type_names, in.peek()), "a type");
  variable.element_size = in.number<std::uint32_t>();
  variable.alignment = in.number<std::uint32_t>();
  variable.length = in.number<std::uint64_t>();
  if (!in.peek().empty()) variable.initial = parse_bytes(in);
  const bool is_new = std::ranges::count(module.variables, variable.name, &ModuleVariable::name) == 0;
  const std::string fault = is_new ? variable.fault() : "is defined twice";
  if (!fault.empty()) in.fail(format("the variable $ $", quote(variable.name), fault));
  return variable;
}

// The checksum is optional, so that modules can be written by hand.
void parse_trailer(Reader& in) {
  in.require("module");
  if (!in.peek().empty() && in.take() != checksum(in.before_line())) {
    in.fail("the module is damaged: its checksum does not match (if you edited it, delete the checksum)");
  }
  if (in.next_line()) in.expected("nothing after `end module`");
}

}  // namespace

Module parse(std::string_view text, std::string_view origin) {
  if (text.starts_with("\xef\xbb\xbf")) text.remove_prefix(3);
  Reader in(text, origin);
  if (text.size() > limits::text_bytes)
    in.fail_at(1, format("the module has more than $ bytes", limits::text_bytes));
  parse_header(in);

  Module module;
  CallNames calls;
  for (in.require_line(); !in.accept("end"); in.require_line()) {
    if (in.accept("file")) {
      in.require(std::to_string(module.files.size() + 1));
      module.files.push_back(in.string());
    } else if (in.accept("data")) {
      in.require(std::to_string(module.data.size()));
      module.data.push_back(parse_data(in));
    } else if (in.accept("variable")) {
      in.require(std::to_string(module.variables.size()));
      module.variables.push_back(parse_variable(in, module));
    } else if (in.accept("message")) {
      in.require(std::to_string(module.messages.size()));
      module.messages.push_back(in.string());
    } else if (in.accept("note")) {
      std::vector<std::string>& fields = module.notes.emplace_back(1, in.string());
      while (!in.peek().empty()) fields.push_back(in.string());
    } else if (in.accept("host")) {
      module.host_layout = parse_host_layout(in);
    } else if (in.peek() == "kernel" || in.peek() == "function") {
      module.functions.push_back(FunctionParser(in, module, calls).run(in.take() == "kernel"));
    } else {
      in.expected("file, data, variable, message, note, host, kernel, function or `end module`");
    }
    if (module.functions.size() + module.variables.size() > most_definitions)
      in.fail(format("the module has more than $ kernels, functions and variables", most_definitions));
  }
  parse_trailer(in);

  try {
    calls.resolve(module);
    verify(module);
  } catch (const InvalidIr& invalid) {
    in.fail_at(invalid.position.text_line, invalid.what());
  }
  return module;
}

}  // namespace isokern::ir
