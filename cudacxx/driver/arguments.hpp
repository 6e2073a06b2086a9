// The spelling of nvcc's command lines, apart from what any flag means.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace isokern::cudacxx {

using Words = std::vector<std::string>;

inline void append(Words& words, const Words& more) { words.insert(words.end(), more.begin(), more.end()); }

class Arguments {
 public:
  explicit Arguments(Words words) : words_(std::move(words)) {}

  bool done() const { return next_ == words_.size(); }
  const std::string& peek() const { return words_[next_]; }
  std::string take() { return words_[next_++]; }

  // Each takes the next argument if it is one of `names`, which are separated by spaces.
  bool take_switch(std::string_view names);
  // "-name VALUE" or "-name=VALUE", and for a name of one letter "-nVALUE" too.
  std::optional<std::string> take_value(std::string_view names);
  // The same, or the name alone, but nothing after it is taken. Gives the name.
  std::optional<std::string> take_name(std::string_view names);

 private:
  Words words_;
  std::size_t next_ = 0;
};

// Splits at commas, but not within quotes or brackets, nor at "\,".
Words split_list(std::string_view text);

// Splits flags for another tool at spaces, as the shell does for nvcc, and at commas.
Words split_flags(std::string_view text);

bool is_one_of(std::string_view word, std::string_view names);

}  // namespace isokern::cudacxx
