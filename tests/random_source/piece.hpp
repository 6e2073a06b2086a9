// Source text as a tree, which knows how it can be made smaller and still compile.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "support/dice.hpp"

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

class TextDice : public Dice {
 public:
  using Dice::Dice;

  std::string word(const std::vector<std::string>& choices) { return pick_from(choices); }
  // None is a part of another.
  std::string new_name(char kind) { return kind + std::to_string(++names_) + "_"; }
  // From one to `most` statements, each of which may be dropped.
  Piece block(std::size_t most, const auto& statement) {
    Piece piece{""};
    for (std::size_t n = 1 + pick(most); n != 0; --n) piece.parts.push_back(optional(statement()));
    return piece;
  }

 private:
  unsigned names_ = 0;
};

// Each defines `run`, for the harness of its language.
Piece random_cuda(std::uint64_t seed);
Piece random_csharp(std::uint64_t seed);
Piece random_r(std::uint64_t seed);
