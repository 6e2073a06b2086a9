#include "pinvoke/macros.hpp"

#include <charconv>
#include <map>

#include "bind/csharp_text.hpp"
#include "pinvoke/type_reader.hpp"

namespace isokern::pinvoke {
namespace {

using Definitions = std::map<std::string, CXCursor>;

// After its name.
std::vector<std::string> tokens_of(CXCursor macro) {
  CXTranslationUnit unit = clang_Cursor_getTranslationUnit(macro);
  CXToken* tokens = nullptr;
  unsigned count = 0;
  clang_tokenize(unit, clang_getCursorExtent(macro), &tokens, &count);
  std::vector<std::string> words;
  for (unsigned i = 1; i < count; ++i) {
    if (clang_getTokenKind(tokens[i]) != CXToken_Comment)
      words.push_back(text_of(clang_getTokenSpelling(unit, tokens[i])));
  }
  clang_disposeTokens(unit, tokens, count);
  return words;
}

// Whether its use would leave the next probe unharmed, and give the same value every time.
bool can_probe(const std::string& name, const Definitions& definitions, std::set<std::string>& seen) {
  static const std::set<std::string> unfit{"{",
                                           "}",
                                           ";",
                                           "_Pragma",
                                           "__DATE__",
                                           "__TIME__",
                                           "__FILE__",
                                           "__BASE_FILE__",
                                           "__TIMESTAMP__",
                                           "__LINE__",
                                           "__COUNTER__",
                                           "__FILE_NAME__"};
  if (unfit.contains(name)) return false;
  if (!definitions.contains(name) || !seen.insert(name).second) return true;
  int depth = 0;
  for (const std::string& token : tokens_of(definitions.at(name))) {
    depth += token == "(" || token == "[" ? 1 : token == ")" || token == "]" ? -1 : 0;
    if (depth < 0 || (depth == 0 && token == ",") || !can_probe(token, definitions, seen)) return false;
  }
  return depth == 0;
}

using Evaluation = std::unique_ptr<void, decltype(&clang_EvalResult_dispose)>;

Evaluation evaluate(CXCursor variable, CXEvalResultKind kind) {
  Evaluation result(clang_Cursor_Evaluate(variable), clang_EvalResult_dispose);
  if (result && clang_EvalResult_getKind(result.get()) != kind) result.reset();
  return result;
}

std::string shortest_digits(double value, std::uint64_t size) {
  std::array<char, 32> digits{};
  const std::to_chars_result written =
      size == 4 ? std::to_chars(digits.begin(), digits.end(), static_cast<float>(value))
                : std::to_chars(digits.begin(), digits.end(), value);
  return {digits.begin(), written.ptr};
}

// The variables that were made of one macro, by the letter that ends their names.
using Probes = std::map<char, CXCursor>;

std::optional<Constant> read_pointer(const std::string& name, const Probes& probes) {
  if (probes.contains('t')) {
    const Evaluation text = evaluate(probes.at('v'), CXEval_StrLiteral);
    const std::string value = text ? clang_EvalResult_getAsStr(text.get()) : "";
    // The size shows a zero within the text.
    const long long size = clang_Type_getSizeOf(clang_getCursorType(probes.at('t')));
    if (!text || size != std::ssize(value) + 1 || !cli::is_utf8(value)) return std::nullopt;
    return Constant{name, Constant::Kind::text, {}, value};
  }
  const Evaluation address(probes.contains('a') ? evaluate(probes.at('a'), CXEval_Int)
                                                : Evaluation(nullptr, clang_EvalResult_dispose));
  if (!address) return std::nullopt;
  const long long value = clang_EvalResult_getAsLongLong(address.get());
  if (value != static_cast<std::int32_t>(value)) return std::nullopt;
  return Constant{name, Constant::Kind::address, {}, std::to_string(value)};
}

std::optional<Constant> read_constant(const std::string& name, const Probes& probes) {
  if (!probes.contains('v')) return std::nullopt;
  const CXType type = clang_getCanonicalType(clang_getCursorType(probes.at('v')));
  if (type.kind == CXType_Pointer) return read_pointer(name, probes);
  const std::optional<Number> number = number_of(type);
  if (!number) return std::nullopt;
  const Evaluation result = evaluate(probes.at('v'), number->kind == 'f' ? CXEval_Float : CXEval_Int);
  if (!result) return std::nullopt;
  return Constant{name, Constant::Kind::number, *number,
                  number->kind == 'f'
                      ? shortest_digits(clang_EvalResult_getAsDouble(result.get()), number->size)
                  : number->kind == 'u' ? std::to_string(clang_EvalResult_getAsUnsigned(result.get()))
                                        : std::to_string(clang_EvalResult_getAsLongLong(result.get()))};
}

// Whether it is defined, its value, its text and its address. Each has a line, so that errors tell them
// apart.
std::string probes_for(const std::string& name, std::size_t index, bool has_value) {
  const std::string variable = " isokern_probe_" + std::to_string(index);
  std::string text = "#ifdef " + name + "\nint" + variable + "d;\n";
  if (has_value) {
    text += "static const __auto_type" + variable + "v = " + name + ";\n";
    text += "static const char" + variable + "t[] = " + name + ";\n";
    text += "static const long long" + variable + "a = (long long)(" + name + ");\n";
  }
  return text + "#endif\n";
}

}  // namespace

std::vector<Macro> read_macros(const Source& source, System system, const Parse& parsed) {
  Definitions definitions;
  std::vector<std::string> names;
  std::set<std::string> listed;
  for (const CXCursor cursor : parsed.top_level()) {
    if (cursor.kind != CXCursor_MacroDefinition) continue;
    definitions[name_of(cursor)] = cursor;
    if (is_users(cursor) && listed.insert(name_of(cursor)).second) names.push_back(name_of(cursor));
  }
  std::erase_if(names, [&](const std::string& name) { return tokens_of(definitions[name]).empty(); });
  const auto has_parameters = [&](const std::string& name) {
    return clang_Cursor_isMacroFunctionLike(definitions[name]) != 0;
  };

  std::string text = "\n";
  for (std::size_t i = 0; i < names.size(); ++i) {
    std::set<std::string> seen;
    text += probes_for(names[i], i, !has_parameters(names[i]) && can_probe(names[i], definitions, seen));
  }
  const Parse probed(source, system, text);
  const std::set<unsigned> failed = probed.lines_with_errors();
  constexpr std::string_view prefix = "isokern_probe_";
  std::map<std::size_t, Probes> probes;
  for (const CXCursor cursor : probed.top_level()) {
    const std::string name = cursor.kind == CXCursor_VarDecl ? name_of(cursor) : "";
    if (name.starts_with(prefix) && !failed.contains(line_of(cursor)))
      probes[std::stoul(name.substr(prefix.size()))][name.back()] = cursor;
  }

  std::vector<Macro> macros;
  for (const auto& [index, made] : probes) {
    const std::string& name = names.at(index);
    macros.push_back({name, position_of(definitions[name]), read_constant(name, made),
                      has_parameters(name) ? "it has parameters" : "it is not a fixed number or UTF-8 text"});
  }
  return macros;
}

}  // namespace isokern::pinvoke
