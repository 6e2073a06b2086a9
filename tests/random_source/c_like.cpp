// Random CUDA C++ and C#. Each expression is cast to the type that was asked for, so the promotions inside it
// are the compiler's business. The functions divisor, within, exact, bits and mix are in the preludes.
#include <algorithm>
#include <functional>

#include "random_source/piece.hpp"

namespace {

struct Type {
  std::string name;
  enum Kind { boolean, signed_integer, unsigned_integer, real, structure } kind;
  unsigned bits;

  bool is_integer() const { return kind == signed_integer || kind == unsigned_integer; }
  bool operator==(const Type&) const = default;
};

// C#'s names, which prelude.cuh gives C++ too.
const Type bool_type{"bool", Type::boolean, 1}, int_type{"int", Type::signed_integer, 32},
    uint_type{"uint", Type::unsigned_integer, 32}, long_type{"long", Type::signed_integer, 64},
    ulong_type{"ulong", Type::unsigned_integer, 64}, double_type{"double", Type::real, 64};
const std::vector<Type> scalars{bool_type,
                                {"sbyte", Type::signed_integer, 8},
                                {"byte", Type::unsigned_integer, 8},
                                {"short", Type::signed_integer, 16},
                                {"ushort", Type::unsigned_integer, 16},
                                int_type,
                                int_type,
                                uint_type,
                                long_type,
                                ulong_type,
                                {"float", Type::real, 32},
                                double_type};

struct Place {
  std::string text;  // each @ is an index below 4
  Type type;
  bool is_writable = true, has_address = true;
};

struct Parameter {
  Type type;
  bool is_reference;
};

struct Helper {
  std::string name;
  Type result;
  std::vector<Parameter> parameters{};
  bool writes = false;
};

struct Structure {
  Type type;
  std::vector<Place> members{};
};

class Generator {
 public:
  Generator(std::uint64_t seed, bool is_csharp) : dice_(seed), is_csharp_(is_csharp) {}

  Piece program() {
    Piece whole{""};
    for (std::size_t n = dice_.pick(3); n != 0; --n) whole.parts.push_back(structure());
    for (std::size_t n = dice_.pick(3); n != 0; --n) whole.parts.push_back(helper());
    places_ = {{"a", long_type}, {"b", long_type}, {"c", long_type}, {"x", double_type}, {"y", double_type}};
    is_entry_ = true;
    whole.parts.push_back(function("ulong run(long a, long b, long c, double x, double y)", ulong_type, 7));
    return whole;
  }

 private:
  using Test = std::function<bool(const Type&)>;

  std::string either(const char* cuda, const char* csharp) const { return is_csharp_ ? csharp : cuda; }

  Type scalar(const Test& fits = [](const Type&) { return true; }) {
    for (;;) {
      if (Type type = dice_.pick_from(scalars); fits(type)) return type;
    }
  }
  Type integer() { return scalar(&Type::is_integer); }
  Type any_type() {
    return !structures_.empty() && dice_.one_in(4) ? dice_.pick_from(structures_).type : scalar();
  }

  // What may stand across an operator from `other`. C# has no arithmetic on bool, nor on ulong with a sign. A
  // ulong becomes a float only through `exact`.
  Type partner(const Type& other, bool may_be_real) {
    if (dice_.one_in(2) && (may_be_real || other.kind != Type::real) && other != bool_type) return other;
    return scalar([&](const Type& type) {
      const bool clashes = type != other && (type == ulong_type || other == ulong_type) &&
                           (type.kind != Type::unsigned_integer || other.kind != Type::unsigned_integer);
      return (may_be_real || type.kind != Type::real) && !(is_csharp_ && (clashes || type == bool_type));
    });
  }

  // Places

  void add_place(std::vector<Place>& places, const Place& place) const {
    places.push_back(place);
    for (const Structure& structure : structures_) {
      if (structure.type != place.type) continue;
      for (const Place& member : structure.members)
        places.push_back({place.text + "." + member.text, member.type, true, member.has_address});
    }
  }

  std::vector<Place> places_where(const std::function<bool(const Place&)>& fits) const {
    std::vector<Place> found;
    std::ranges::copy_if(places_, std::back_inserter(found), fits);
    return found;
  }

  std::vector<Place> variables_of(const Type& type) const {
    return places_where([&](const Place& it) { return it.type == type && it.is_writable && it.has_address; });
  }

  Piece use(const Place& place, int depth) {
    Piece piece{place.text};
    for (auto n = std::ranges::count(place.text, '@'); n != 0; --n)
      piece.parts.push_back({"@ & 3", {expression(int_type, depth - 1, is_csharp_)}});
    return piece;
  }

  // Expressions. C++ leaves the order of most operands open, so there `may_write` stops at them.

  Piece literal(const Type& type) {
    if (type.kind == Type::structure) return {zero(type)};
    if (type == bool_type) return {dice_.word({"true", "false"})};
    if (type.kind == Type::real) {
      return {"(" + type.name + ")(" +
              dice_.word({"0.0", "-0.0", "1.0", "-1.0", "0.5", "2.0", "0.1", "-2.5", "255.5", "16777217.0",
                          "1e30", "1e-40", "4294967296.0"}) +
              ")"};
    }
    return {"(" + type.name + ")(" +
            dice_.word({"0",
                        "1",
                        "-1",
                        "2",
                        "3",
                        "7",
                        "-8",
                        "31",
                        "32",
                        "127",
                        "128",
                        "255",
                        "256",
                        "32768",
                        "65535",
                        "46341",
                        "2147483647",
                        "2147483648",
                        "4294967295",
                        "4294967296",
                        "9223372036854775807",
                        "0x8000000000000000",
                        "0x9e3779b97f4a7c15"}) +
            ")"};
  }

  Piece cast(Piece value, const Type& from, const Type& to) const {
    if (is_csharp_ && to == bool_type && from != to) return {"(@ != 0)", {std::move(value)}};
    if (is_csharp_ && from == bool_type && from != to) value = {"(@ ? 1 : 0)", {std::move(value)}};
    if (is_csharp_ && from.is_integer() && to.kind == Type::real) value = {"exact(@)", {std::move(value)}};
    if (from.kind == Type::real && to.is_integer()) {
      // Just inside the range, and exact in a float.
      const bool is_signed = to.kind == Type::signed_integer;
      const unsigned bits = to.bits - (is_signed ? 1 : 0);
      const std::string most =
          std::to_string(UINT64_MAX >> (64 - std::min(bits, 24U)) << (bits - std::min(bits, 24U))) + ".0f";
      value = {"within(@, " + (is_signed ? "-" + most : "0.0f") + ", " + most + ")", {std::move(value)}};
    }
    return {"(" + to.name + ")(@)", {std::move(value)}};
  }

  Piece right_operand(const std::string& operation, const Type& left, const Type& right, int depth,
                      bool may_write) {
    if (operation.starts_with("<<") || operation.starts_with(">>")) {
      if (is_csharp_) return expression(int_type, depth, may_write);
      return {left.bits == 64 ? "(@ & 63)" : "(@ & 31)", {expression(integer(), depth, may_write)}};
    }
    if ((operation != "/" && operation != "%") || left.kind == Type::real || right.kind == Type::real)
      return expression(right, depth, may_write);
    const std::string to_right = "(" + right.name + ")";
    if (dice_.one_in(3))
      return {to_right + dice_.word({"(1)", "(2)", "(3)", "(7)", "(16)", "(100)", "(-3)", "(-4)"})};
    // C# defines what is thrown.
    if (is_csharp_ && dice_.one_in(6)) return {to_right + "(hash >> 5)"};
    return {to_right + "divisor(@)", {expression(right, depth, may_write)}};
  }

  std::string operation_for(bool is_real) {
    if (is_real) return dice_.word({"+", "-", "*", "/", either("*", "%")});
    return dice_.word({"+", "+", "-", "-", "*", "/", "%", "&", "|", "^", "<<", ">>", either(">>", ">>>")});
  }

  Piece arithmetic(const Type& type, int depth, bool may_write) {
    const Type left = partner(type, true), right = partner(left, left.kind == Type::real || dice_.one_in(3));
    const bool is_real = left.kind == Type::real || right.kind == Type::real;
    const std::string operation = operation_for(is_real);
    return cast(
        {"@ " + operation + " @",
         {expression(left, depth, may_write), right_operand(operation, left, right, depth, may_write)}},
        is_real ? double_type : long_type, type);
  }

  Piece unary(const Type& type, int depth, bool may_write) {
    const Type from = partner(type, true);
    const std::string form =
        from.kind != Type::real ? dice_.word({"~@", is_csharp_ && from == ulong_type ? "+@" : "-@"})
        : is_csharp_ ? dice_.word({"-@", "Math.Abs(@)", "Math.Sqrt(@)", "Math.Floor(@)", "Math.Round(@)",
                                   "Math.Min(@, 0f)", "Math.Max(@, -0f)"})
                     : dice_.word({"-@", "std::fabs(@)", "std::sqrt(@)", "std::floor(@)", "std::round(@)"});
    return cast({form, {expression(from, depth, may_write)}}, from.kind == Type::real ? from : long_type,
                type);
  }

  Piece condition(int depth, bool may_write) {
    if (dice_.one_in(8)) return {"!@", {expression(bool_type, depth, may_write)}};
    if (dice_.one_in(3)) {
      const std::string operation = dice_.word({"&&", "||", "&&", "||", "&", "|", "^"});
      may_write = may_write && (is_csharp_ || operation.size() == 2);
      return {"(bool)(@ " + operation + " @)",
              {expression(bool_type, depth, may_write), expression(bool_type, depth, may_write)}};
    }
    const Type left = partner(scalar(), true), right = partner(left, true);
    may_write = may_write && is_csharp_;
    return {"@ " + dice_.word({"<", "<=", ">", ">=", "==", "!="}) + " @",
            {expression(left, depth, may_write), expression(right, depth, may_write)}};
  }

  Piece assignment(const Place& place, int depth) {
    const Type& type = place.type;
    if (type.kind == Type::structure || type == bool_type || dice_.one_in(3)) {
      // C++ converts by itself.
      const bool converts = !is_csharp_ && type.kind != Type::structure;
      return {"@ " + (type == bool_type ? dice_.word({"", "&", "|", "^"}) : "") + "= @",
              {use(place, depth),
               expression(converts ? partner(type, type.kind == Type::real) : type, depth, true)}};
    }
    if (dice_.one_in(5)) return {dice_.word({"@++", "@--", "++@", "--@"}), {use(place, depth)}};
    const std::string operation = operation_for(type.kind == Type::real);
    const Type right = is_csharp_ ? type : partner(type, type.kind == Type::real);
    return {"@ " + operation + "= @",
            {use(place, depth), right_operand(operation, type, right, depth, true)}};
  }

  // Empty if the caller has nothing for a reference.
  Piece call(const Helper& helper, int depth) {
    Piece piece{helper.name + "("};
    for (const auto& [type, is_reference] : helper.parameters) {
      if (is_reference && variables_of(type).empty()) return {""};
      piece.text += (piece.parts.empty() ? "" : ", ") + (is_reference ? either("@", "ref @") : "@");
      piece.parts.push_back(is_reference ? use(dice_.pick_from(variables_of(type)), depth)
                                         : expression(type, depth, is_csharp_));
    }
    piece.text += ")";
    return piece;
  }

  Piece read(const Type& type, int depth) {
    const bool is_exact = type.kind == Type::structure || !dice_.one_in(3);
    const std::vector<Place> found = places_where([&](const Place& place) {
      return (is_exact ? place.type == type : place.type.kind != Type::structure) &&
             (depth >= 0 || place.text.find('@') == std::string::npos);
    });
    if (found.empty() && type.kind != Type::structure) return read(type, depth);
    if (found.empty() || dice_.one_in(6)) return literal(type);
    const Place place = dice_.pick_from(found);
    return is_exact && place.has_address ? use(place, depth) : cast(use(place, depth), place.type, type);
  }

  Piece any_form(const Type& type, int depth, bool may_write) {
    const std::size_t roll = depth < 0 ? 0 : dice_.pick(16);
    if (roll < 3) return read(type, depth);
    if (roll == 3) {
      const bool mixes = !is_csharp_ && type.kind != Type::structure;
      const Type other = mixes ? partner(type, type.kind == Type::real) : type;
      return {(mixes ? "(" + type.name + ")" : "") + "(@ ? @ : @)",
              {expression(bool_type, depth, may_write), expression(type, depth, may_write),
               expression(other, depth, may_write)}};
    }
    if (roll < 6 && !helpers_.empty()) {
      const Helper helper = dice_.pick_from(helpers_);
      const bool are_scalars = type.kind != Type::structure && helper.result.kind != Type::structure;
      if ((may_write || !helper.writes) && (are_scalars || helper.result == type)) {
        const Piece piece = call(helper, depth);
        if (!piece.text.empty()) return are_scalars ? cast(piece, helper.result, type) : piece;
      }
    }
    if (type.kind == Type::structure) return read(type, depth);
    if (roll == 6 && may_write && !variables_of(type).empty())
      return assignment(dice_.pick_from(variables_of(type)), depth);
    if (roll == 7) {
      const Type from = scalar();
      return cast(expression(from, depth, may_write), from, type);
    }
    if (type == bool_type) return condition(depth, may_write);
    if (roll == 8) return unary(type, depth, may_write);
    if (roll == 9 && is_csharp_ && type.is_integer() && dice_.one_in(4)) {
      // The compiler would refuse an overflow among constants.
      return {"checked((" + type.name + ")(unchecked((" + type.name + ")(hash & 63)) " +
                  dice_.word({"+", "-", "*"}) + " unchecked(@)))",
              {expression(type, depth, may_write)}};
    }
    return arithmetic(type, depth, may_write && is_csharp_);
  }

  Piece expression(const Type& type, int depth, bool may_write) {
    return {"(@)", {any_form(type, depth - 1, may_write)}, {{"(" + zero(type) + ")"}}, type.name};
  }

  std::string zero(const Type& type) const {
    return is_csharp_ ? "default(" + type.name + ")" : type.name + "{}";
  }

  // Statements. Whatever goes backwards burns fuel, or counts.

  Piece test() { return expression(bool_type, 2, true); }
  static Piece record(const Piece& value, const Type& type) {
    const char* form = type.kind == Type::real ? "bits(@)" : type == bool_type ? "@ ? 1UL : 0UL" : "(ulong)@";
    return optional({"hash = mix(hash, @);\n", {{form, {value}}}});
  }

  Piece block(int depth, std::size_t most = 3) {
    return dice_.block(most, [&] { return statement(depth); });
  }

  Piece loop(int depth) {
    const std::string counter = dice_.new_name('k'), label = dice_.new_name('L');
    const Type type = integer();
    const std::size_t outer = places_.size();
    const std::vector<std::string> jumps = jumps_;
    Piece piece{""};
    const auto body = [&] {
      jumps_.insert(jumps_.end(), {"break", "continue"});
      return block(depth - 1);
    };
    const auto counted = [&](const std::string& header, Piece bound) {
      places_.push_back({counter, type, false});
      return Piece{"for (" + type.name + " " + counter + header + ") {\n@}\n", {std::move(bound), body()}};
    };
    switch (dice_.pick(is_csharp_ ? 5 : 6)) {
      case 0:
        piece = counted(" = 0; " + counter + " < (" + type.name + ")@; " + counter + "++",
                        dice_.one_in(2) ? Piece{dice_.word({"2", "3"})}
                                        : Piece{"(@ & 3)", {expression(int_type, 1, false)}});
        break;
      case 1:
        piece = counted(" = (" + type.name + ")(@ & 7); " + counter + " >= 2; " + counter + " -= 2",
                        expression(int_type, 1, true));
        break;
      case 2: piece = {"while (@ && fuel-- > 0) {\n@}\n", {test(), body()}}; break;
      case 3: piece = {"do {\n@} while (fuel-- > 0 && @);\n", {body(), test()}}; break;
      case 4: piece = {"for (;;) {\nif (fuel-- <= 0) break;\n@}\n", {body()}}; break;
      default:
        piece = {"if (@) goto " + label + ";\nwhile (fuel-- > 0) {\n@" + label + ":;\n@}\n",
                 {test(), body(), body()}};
    }
    places_.resize(outer, places_[0]);
    jumps_ = jumps;
    return piece;
  }

  Piece selection(int depth) {
    const bool is_dense = !dice_.one_in(3);
    const Type type = is_dense ? integer() : long_type;
    const std::vector<std::string> cases =
        is_dense ? std::vector<std::string>{"case 0", "case 1", "case 2", "default", "case 3", "case 5"}
                 : std::vector<std::string>{"case -1",  "case 0",          "default",
                                            "case 255", "case 4294967296", "case 1"};
    Piece piece{is_dense ? "switch (@ & 7) {\n" : "switch (@) {\n", {expression(type, 2, true)}};
    jumps_.emplace_back("break");
    for (std::size_t i = 0; i < cases.size(); ++i) {
      const bool is_last = i + 1 == cases.size();
      piece.text += cases[i] + ":\n";
      if (!is_last && dice_.one_in(2)) continue;
      const bool falls = !is_last && dice_.one_in(3);
      piece.text += "@" + (!falls ? "break;\n" : is_csharp_ ? "goto " + cases[i + 1] + ";\n" : "");
      piece.parts.push_back(block(depth - 1, 1));
    }
    jumps_.pop_back();
    piece.text += "}\n";
    return piece;
  }

  // Jumps among two labels make loops with several entries.
  Piece labelled(int depth) {
    const std::string first = dice_.new_name('L'), second = dice_.new_name('L');
    jumps_.insert(jumps_.end(), {"if (fuel-- > 0) goto " + first, "if (fuel-- > 0) goto " + second});
    Piece piece{
        "{\n@@" + first + ":;\n@" + second + ":;\n@@}\n",
        {block(depth - 1, 1), optional({"if (@) goto " + second + ";\n", {test()}}), block(depth - 1, 2),
         block(depth - 1, 1), optional({"if (@ && fuel-- > 0) goto " + first + ";\n", {test()}})}};
    jumps_.resize(jumps_.size() - 2);
    return piece;
  }

  Piece reference(int depth) {
    const Type type =
        dice_.pick_from(places_where([](const Place& it) { return it.is_writable && it.has_address; })).type;
    const std::string name = dice_.new_name('r');
    const std::size_t outer = places_.size();
    Piece piece{
        is_csharp_ ? "{\nref " + type.name + " " + name + " = ref (@ ? ref @ : ref @);\n@}\n"
                   : "{\n" + type.name + "& " + name + " = @ ? @ : @;\n@}\n",
        {test(), use(dice_.pick_from(variables_of(type)), 1), use(dice_.pick_from(variables_of(type)), 1)}};
    for (int weight = 0; weight < 4; ++weight) add_place(places_, {name, type});
    piece.parts.push_back(block(depth - 1));
    places_.resize(outer, places_[0]);
    return piece;
  }

  Piece result() {
    return is_entry_ ? Piece{"return hash"} : Piece{"return @", {expression(result_, 2, true)}};
  }

  Piece statement(int depth) {
    switch (dice_.pick(depth <= 0 ? 9 : 18)) {
      case 0:
      case 1: {
        const Type type = scalar();
        return record(expression(type, 3, is_csharp_), type);
      }
      case 2:
      case 3:
        if (!jumps_.empty()) return {"if (@) { " + dice_.pick_from(jumps_) + "; }\n", {test()}};
        break;
      case 4:
        if (dice_.one_in(3)) return {"if (@ && @) @;\n", {test(), test(), result()}};
        break;
      case 9: return {"if (@) {\n@}\n", {test(), block(depth - 1)}};
      case 10: return {"if (@) {\n@} else {\n@}\n", {test(), block(depth - 1, 2), block(depth - 1, 2)}};
      case 11:
      case 12:
      case 13: return loop(depth);
      case 14: return selection(depth);
      case 15: return labelled(depth);
      case 16: return reference(depth);
      default: break;
    }
    return {"@;\n", {assignment(dice_.pick_from(places_where(&Place::is_writable)), 2)}};
  }

  // Declarations

  Piece structure() {
    Structure made{{dice_.new_name('S'), Type::structure, 0}};
    std::string text, rows;
    for (std::size_t n = 1 + dice_.pick(4); n != 0; --n) {
      const std::string name = dice_.new_name('m');
      const Type type = any_type();
      const bool is_array = dice_.one_in(5);
      const bool is_bit_field = !is_csharp_ && !is_array && type.is_integer() && dice_.one_in(3);
      if (is_csharp_ && is_array) {
        rows += "[System.Runtime.CompilerServices.InlineArray(4)] public struct Row" + name + " { " +
                type.name + " item; }\n";
        text += Piece{"public Row@ @;\n", {{name}, {name}}}.render();
      } else {
        text += either("", "public ") + type.name + " " + name + (is_array ? "[4]" : "") +
                (is_bit_field ? " : " + std::to_string(1 + dice_.pick(std::min(type.bits, 30U))) : "") +
                ";\n";
      }
      add_place(made.members, {name + (is_array ? "[@]" : ""), type, true, !is_bit_field});
    }
    structures_.push_back(made);
    return optional(
        {rows + either("struct ", "public struct ") + made.type.name + " {\n" + text + either("};\n", "}\n")},
        made.type.name);
  }

  Piece local() {
    const std::string name = dice_.new_name('v');
    const Type type = any_type();
    const auto value = [&] { return expression(type, 0, false); };
    if (!dice_.one_in(4)) {
      const Piece piece{type.name + " " + name + " = @;\n", {value()}};
      add_place(places_, {name, type});
      return optional(piece, name);
    }
    const Piece piece{is_csharp_ ? "Span<" + type.name + "> " + name + " = stackalloc " + type.name +
                                       "[4] { @, @, @, @ };\n"
                                 : type.name + " " + name + "[4] = { @, @, @, @ };\n",
                      {value(), value(), value(), value()}};
    add_place(places_, {name + "[@]", type});
    return optional(piece, name);
  }

  Piece function(const std::string& signature, const Type& type, std::size_t size) {
    result_ = type;
    Piece start{""}, end{""};
    for (std::size_t n = size; n != 0; --n) start.parts.push_back(local());
    const Piece body = block(is_entry_ ? 3 : 2, size);
    for (Place place : places_) {
      if (place.type.kind == Type::structure || (!is_entry_ && !dice_.one_in(4))) continue;
      for (char& letter : place.text)
        letter = letter == '@' ? static_cast<char>('0' + dice_.pick(4)) : letter;
      end.parts.push_back(record({place.text}, place.type));
    }
    if (!is_entry_) places_.push_back({"hash", ulong_type, false});
    return {either("__device__ ", "public static ") + signature + either(" {\n", " { unchecked {\n") +
                "ulong hash = 1; int fuel = 9;\n@@@@;\n" + either("}\n", "} }\n"),
            {start, body, end, result()}};
  }

  Piece helper() {
    Helper made{dice_.new_name('f'), any_type()};
    std::string signature;
    places_.clear();
    for (std::size_t n = 1 + dice_.pick(3); n != 0; --n) {
      const std::string name = dice_.new_name('p');
      const Parameter parameter =
          made.parameters.empty() ? Parameter{scalar(), false} : Parameter{any_type(), dice_.one_in(2)};
      const char* form = !parameter.is_reference ? "@ @" : is_csharp_ ? "ref @ @" : "@& @";
      signature += (signature.empty() ? "" : ", ") + Piece{form, {{parameter.type.name}, {name}}}.render();
      made.writes = made.writes || parameter.is_reference;
      made.parameters.push_back(parameter);
      add_place(places_, {name, parameter.type});
    }
    const Piece piece = function(made.result.name + " " + made.name + "(" + signature + ")", made.result, 2);
    helpers_.push_back(made);
    return optional(piece, made.name);
  }

  TextDice dice_;
  bool is_csharp_, is_entry_ = false;
  Type result_{};
  std::vector<Structure> structures_;
  std::vector<Helper> helpers_;
  std::vector<Place> places_;
  std::vector<std::string> jumps_;  // the statements that may leave this point
};

}  // namespace

Piece random_cuda(std::uint64_t seed) { return Generator(seed, false).program(); }
Piece random_csharp(std::uint64_t seed) { return Generator(seed, true).program(); }
