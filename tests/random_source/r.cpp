// Random R. Each variable and expression keeps one type on every path, since a kernel would take the widest.
#include <algorithm>

#include "random_source/piece.hpp"

namespace {

// L, I and D after an @ ask for that type, W for a logical or an integer, N for any type, and C for a
// condition.
const std::vector<std::string> logical_forms{"@N < @N",
                                             "@N <= @N",
                                             "@N > @N",
                                             "@N >= @N",
                                             "@N == @N",
                                             "@N != @N",
                                             "!@N",
                                             "@N & @N",
                                             "@N | @N",
                                             "@N && @N",
                                             "@N || @N",
                                             "@L && @L",
                                             "@L || @L",
                                             "xor(@N, @N)",
                                             "isTRUE(@N)",
                                             "isFALSE(@L)",
                                             "is.na(@N)",
                                             "is.nan(@N)",
                                             "is.finite(@N)",
                                             "is.infinite(@D)",
                                             "as.logical(@N)",
                                             "ifelse(@N, @L, @L)",
                                             "if (@C) @L else @L"};
const std::vector<std::string> integer_forms{"@W + @W",
                                             "@I + @I",
                                             "@W - @W",
                                             "@I - @I",
                                             "@W * @W",
                                             "@W %% @W",
                                             "@W %/% @W",
                                             "@I %% 7L",
                                             "@I %/% -3L",
                                             "-@W",
                                             "abs(@W)",
                                             "as.integer(@N)",
                                             "as.integer(@D)",
                                             "min(@W, @W)",
                                             "max(@W, @W, @W)",
                                             "pmin(@I, @W)",
                                             "pmax(@I, @W, na.rm = TRUE)",
                                             "bitwAnd(@I, @I)",
                                             "bitwOr(@I, @I)",
                                             "bitwXor(@I, @I)",
                                             "bitwShiftL(@I, @I)",
                                             "bitwShiftR(@I, @I)",
                                             "as.integer(ifelse(@N, @W, @W))",
                                             "if (@C) @I else @I",
                                             "integers[below_4(@I) + 1L]"};
const std::vector<std::string> double_forms{"@D + @N",
                                            "@N + @D",
                                            "@D - @N",
                                            "@N - @D",
                                            "@D * @N",
                                            "@N * @D",
                                            "@N / @N",
                                            "@D %% @N",
                                            "@N %% @D",
                                            "@D %/% @N",
                                            "@N %/% @D",
                                            "@N^2",
                                            "-@D",
                                            "abs(@D)",
                                            "sqrt(@N)",
                                            "floor(@D)",
                                            "ceiling(@D)",
                                            "trunc(@D)",
                                            "round(@D)",
                                            "sign(@D)",
                                            "as.double(@W)",
                                            "@W * 1",
                                            "min(@D, @N)",
                                            "max(@N, @D)",
                                            "pmax(@D, @N)",
                                            "pmin(@N, @D, na.rm = TRUE)",
                                            "max(@D, @N, na.rm = TRUE)",
                                            "as.double(ifelse(@N, @D, @D))",
                                            "if (@C) @D else @D",
                                            "doubles[below_4(@I) + 1]"};

struct Variable {
  std::string name;
  char type;
  bool is_writable = true;
};

class RGenerator {
 public:
  explicit RGenerator(std::uint64_t seed) : dice_(seed) {}

  Piece program() {
    Piece whole{""};
    for (std::size_t n = dice_.pick(3); n != 0; --n) whole.parts.push_back(helper());
    variables_ = {{"p", 'L'}, {"m", 'I'}, {"n", 'I'}, {"x", 'D'}, {"y", 'D'}};
    result_ = 0;
    whole.parts.push_back({"run <- function(p, m, n, x, y) {\nfuel <- 6L\n@@\n}\n", {block(2, 7), result()}});
    return whole;
  }

 private:
  char one_of(const std::string& types) { return types[dice_.pick(types.size())]; }

  Piece fill(const std::string& form, int depth) {
    Piece piece{""};
    for (std::size_t i = 0; i < form.size(); ++i) {
      piece.text += form[i];
      if (form[i] != '@') continue;
      const char wanted = form[++i];
      // An NA that is let through is an error on both sides.
      piece.parts.push_back(wanted != 'C'      ? expression(wanted, depth)
                            : dice_.one_in(12) ? expression('N', depth)
                                               : Piece{"isTRUE(@)", {expression('L', depth)}});
    }
    return piece;
  }

  std::string literal(char type) {
    if (type == 'L') return dice_.word({"TRUE", "FALSE", "TRUE", "FALSE", "NA"});
    if (type == 'I')
      return dice_.word({"0L", "1L", "-1L", "2L", "3L", "-7L", "31L", "46341L", "2147483647L", "-2147483647L",
                         "NA_integer_"});
    return dice_.pick_from(
        {"0", "1", "-1", "2", "3", "0.5", "-2.5", "0.1", "2147483647", "1e10", "Inf", "NaN", "NA_real_"});
  }

  Variable variable(char type, bool to_write) {
    for (;;) {
      if (Variable it = dice_.pick_from(variables_); it.type == type && (it.is_writable || !to_write))
        return it;
    }
  }

  Piece any_form(char type, int depth) {
    const std::size_t roll = depth < 0 ? dice_.pick(4) : dice_.pick(20);
    if (roll == 0) return {literal(type)};
    if (roll < 4) return {variable(type, false).name};
    if (roll == 4) return {variable(type, true).name + " <- @", {expression(type, depth)}};
    if (roll < 9 && !helpers_.empty()) {
      const Variable helper = dice_.pick_from(helpers_);
      if (helper.type == type)
        return fill(helper.name + dice_.word({"(@L, @I, @D)", "(@L, @I)", "(@L, x = @D)"}), depth);
    }
    return fill(dice_.pick_from(type == 'L'   ? logical_forms
                                : type == 'I' ? integer_forms
                                              : double_forms),
                depth);
  }

  Piece expression(char type, int depth) {
    type = type == 'N' ? one_of("LIIDD") : type == 'W' ? one_of("LII") : type;
    return {"(@)", {any_form(type, depth - 1)}, {{type == 'L' ? "TRUE" : type == 'I' ? "1L" : "1"}}, {type}};
  }

  Piece block(int depth, std::size_t most = 3) {
    return dice_.block(most, [&] { return statement(depth); });
  }

  Piece loop(int depth) {
    const std::string counter = dice_.new_name('k');
    const std::size_t roll = dice_.pick(4), outer = variables_.size();
    const std::string range =
        dice_.word({"seq_len(below_4(@I))", "below_4(@I):below_4(@I)", "1:3", "rev(seq_len(below_4(@I)))",
                    "c(@I, @I)", "integers", "seq(1L, 1L + below_4(@I), by = 2L)"});
    Piece piece{"@@}\n",
                {fill(roll == 0   ? "while (@C && (fuel <- fuel - 1L) > 0L) {\n"
                      : roll == 1 ? "repeat {\nif ((fuel <- fuel - 1L) < 0L) break\n"
                                  : "for (" + counter + " in " + range + ") {\n",
                      1)}};
    if (roll > 1) variables_.push_back({counter, 'I', false});
    ++loops_;
    piece.parts.push_back(block(depth - 1));
    --loops_;
    variables_.resize(outer);
    return piece;
  }

  Piece result() { return result_ != 0 ? expression(result_, 2) : Piece{"list(p, m, n, x, y)"}; }

  Piece statement(int depth) {
    switch (dice_.pick(depth <= 0 ? 6 : 11)) {
      case 0:
      case 1:
        if (loops_ != 0) return fill("if (@C) " + dice_.word({"break\n", "next\n"}), 1);
        break;
      case 2:
        // A kernel cannot return a list early.
        if (result_ != 0) return {"if (@) return(@)\n", {fill("@C", 1), result()}};
        break;
      case 6: return {"if (@) {\n@}\n", {fill("@C", 2), block(depth - 1)}};
      case 7: return {"if (@) {\n@} else {\n@}\n", {fill("@C", 1), block(depth - 1, 2), block(depth - 1, 2)}};
      case 8:
      case 9: return loop(depth);
      default: break;
    }
    const Variable target = variable(one_of("LIIDD"), true);
    return {target.name + " <- @\n", {expression(target.type, 2)}};
  }

  // A kernel evaluates arguments at once, so these do.
  Piece helper() {
    const Variable made{dice_.new_name('f'), result_ = one_of("LID")};
    variables_ = {{"p", 'L'}, {"n", 'I'}, {"x", 'D'}};
    const Piece piece{
        made.name + " <- function(p, n = 3L, x = n / 2) {\nforce(p); force(n); force(x); fuel <- 3L\n@@\n}\n",
        {block(1, 2), result()}};
    helpers_.push_back(made);
    return optional(piece, made.name);
  }

  TextDice dice_;
  std::vector<Variable> variables_, helpers_;
  char result_ = 0;  // the type of a helper's
  int loops_ = 0;
};

}  // namespace

Piece random_r(std::uint64_t seed) { return RGenerator(seed).program(); }
