// Source text as a tree, which knows how it can be made smaller and still compile.
#pragma once

#include <cstdint>
#include <random>
#include <string>
#include <vector>

// The parts of a braced list are worked out in order, so a seed gives the same text with any compiler.
struct Piece {
  std::string text;               // each @ stands for the next part
  std::vector<Piece> parts{};     // those left over follow the text
  std::vector<Piece> simplest{};  // what may replace it, if anything
  std::string type{};             // an expression may also give way to one inside it of the same type
  std::string declares{};         // it stays while anything uses this name
  Piece* replacement = nullptr;

  std::string render() const {
    if (replacement != nullptr) return replacement->render();
    std::string whole;
    auto next = parts.begin();
    for (const char letter : text) whole += letter == '@' ? (next++)->render() : std::string(1, letter);
    while (next != parts.end()) whole += (next++)->render();
    return whole;
  }
};

inline Piece optional(Piece piece, std::string declares = "") {
  piece.simplest = {{""}};
  piece.declares = std::move(declares);
  return piece;
}

class Dice {
 public:
  explicit Dice(std::uint64_t seed) : bits_(seed) {}

  std::size_t below(std::size_t count) { return bits_() % count; }
  bool one_in(std::size_t count) { return below(count) == 0; }
  template <class T = std::string>
  T pick(const std::vector<T>& choices) {
    return choices[below(choices.size())];
  }
  // None is a part of another.
  std::string new_name(char kind) { return kind + std::to_string(++names_) + "_"; }

 private:
  std::mt19937_64 bits_;
  unsigned names_ = 0;
};

// Each defines `run`, for the harness of its language.
Piece random_cuda(std::uint64_t seed);
Piece random_csharp(std::uint64_t seed);
Piece random_r(std::uint64_t seed);
