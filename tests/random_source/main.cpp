// random_source cuda|csharp|csharp_debug|r FIRST_SEED COUNT DEVICE...
// Runs random programs on each device and by the language's own compiler, and shrinks the first that differs.
#include <algorithm>
#include <iostream>
#include <set>
#include <span>
#include <sstream>

#include "random_source/piece.hpp"
#include "runtime/process.hpp"

namespace {

constexpr std::size_t programs_in_a_batch = 100, steps_in_a_batch = 40;
constexpr int judge_failed = 2, skipped = 77;

struct Language {
  Piece (*generate)(std::uint64_t seed);
  std::string frame;  // around a program's number and its text
};

const Language csharp{random_csharp, "class Program@ : Prelude {\n@}\n"};
const std::map<std::string, Language> languages{{"cuda", {random_cuda, "BEGIN_PROGRAM(@)\n@END_PROGRAM\n"}},
                                                {"csharp", csharp},
                                                {"csharp_debug", csharp},
                                                {"r", {random_r, "programs[[\"@\"]] <- quote({\n@})\n"}}};

// What went wrong, by the place of the program in its batch.
using Faults = std::map<std::size_t, std::string>;

struct Judge {
  std::string language;
  std::vector<std::string> devices;

  Faults operator()(std::span<const std::string> programs) const {
    const TemporaryFolder folder;
    std::string source;
    for (std::size_t i = 0; i < programs.size(); ++i)
      source += Piece{languages.at(language).frame, {{std::to_string(i)}, {programs[i]}}}.render();
    write_file(folder / "programs", source);
    std::vector<std::string> command{"/bin/bash", JUDGE_SCRIPT, language, folder / "programs"};
    command.insert(command.end(), devices.begin(), devices.end());
    const Outcome outcome = run(command, {{"BUILD_DIR", BUILD_DIR}});
    if (outcome.status == skipped || outcome.status == judge_failed) throw Outcome(outcome);

    Faults faults;
    if (outcome.status == 0) {
      std::istringstream lines(outcome.output);
      std::size_t place = 0;
      for (std::string text; lines >> place && std::getline(lines, text);) faults.emplace(place, text);
    } else if (programs.size() == 1) {
      faults[0] = " status " + std::to_string(outcome.status) + ": " + outcome.errors;
    } else {
      // One program has stopped the compiler or the process, and so all of them.
      const std::size_t half = programs.size() / 2;
      faults = (*this)(programs.first(half));
      for (const auto& [place, text] : (*this)(programs.subspan(half))) faults[half + place] = text;
    }
    return faults;
  }
};

class Shrinker {
 public:
  Shrinker(const Judge& judge, Piece program) : judge_(judge), program_(std::move(program)) {}

  // Until no one step leaves a program that fails.
  std::string shrink() {
    for (std::string before; before != program_.render(); refuted_.clear()) {
      before = program_.render();
      while (try_a_batch()) continue;
    }
    return program_.render();
  }

 private:
  using Step = std::pair<Piece*, Piece*>;  // a piece, and what replaces it

  static void take(const Step& step) { step.first->replacement = step.second; }
  static void undo(const Step& step) { step.first->replacement = nullptr; }

  void consider(const Step& step) {
    if (refuted_.contains(step)) return;
    take(step);
    const std::string text = program_.render(), &name = step.first->declares;
    undo(step);
    if (text.size() < size_ && (name.empty() || text.find(name) == std::string::npos))
      steps_.emplace(text.size(), step);
  }

  void consider_inner(Piece& expression, Piece& within) {
    for (Piece& part : within.parts) {
      if (part.type == expression.type) {
        consider({&expression, &part});
      } else {
        consider_inner(expression, part);
      }
    }
  }

  void find_steps(Piece& piece) {
    if (piece.replacement != nullptr) return find_steps(*piece.replacement);
    for (Piece& simplest : piece.simplest) consider({&piece, &simplest});
    if (!piece.type.empty()) consider_inner(piece, piece);
    for (Piece& part : piece.parts) find_steps(part);
  }

  // Tries the longest steps alone, and then takes as many of the good ones as still fail together.
  bool try_a_batch() {
    steps_.clear();
    size_ = program_.render().size();
    find_steps(program_);
    std::vector<Step> tried, good;
    std::vector<std::string> alone, together;
    for (const auto& [size, step] : steps_) {
      if (tried.size() == steps_in_a_batch) break;
      tried.push_back(step);
      take(step);
      alone.push_back(program_.render());
      undo(step);
    }
    if (tried.empty()) return false;
    const Faults faults = judge_(alone);
    for (std::size_t i = 0; i < tried.size(); ++i) {
      if (!faults.contains(i)) refuted_.insert(tried[i]);
      if (!faults.contains(i) || tried[i].first->replacement != nullptr) continue;
      take(good.emplace_back(tried[i]));
      together.push_back(program_.render());
    }
    if (good.size() < 2) return true;
    const Faults joint = judge_(together);
    std::for_each(good.begin() + 1 + (joint.empty() ? 0 : joint.rbegin()->first), good.end(), undo);
    return true;
  }

  const Judge& judge_;
  Piece program_;
  std::size_t size_ = 0;
  std::multimap<std::size_t, Step> steps_;  // by the size that they leave
  std::set<Step> refuted_;
};

int test(const Judge& judge, std::uint64_t first, std::uint64_t count) {
  const auto generate = languages.at(judge.language).generate;
  std::vector<std::uint64_t> failed;
  for (std::uint64_t start = first; start < first + count; start += programs_in_a_batch) {
    std::vector<std::string> programs;
    for (std::uint64_t seed = start; seed < std::min(first + count, start + programs_in_a_batch); ++seed)
      programs.push_back(generate(seed).render());
    for (const auto& [place, fault] : judge(programs))
      std::cout << "seed " << failed.emplace_back(start + place) << ":" << fault << '\n' << std::flush;
  }
  std::cout << failed.size() << " of " << count << " programs failed\n" << std::flush;
  if (failed.empty()) return 0;
  const std::vector<std::string> smallest{Shrinker(judge, generate(failed[0])).shrink()};
  std::cout << "seed " << failed[0] << " shrinks to this:" << judge(smallest)[0] << '\n' << smallest[0];
  return 1;
}

}  // namespace

int main(int count, char** arguments) try {
  if (count < 5 || !languages.contains(arguments[1])) throw std::invalid_argument("");
  return test({arguments[1], {arguments + 4, arguments + count}}, std::stoull(arguments[2]),
              std::stoull(arguments[3]));
} catch (const Outcome& outcome) {
  std::cout << outcome.output << outcome.errors;
  return outcome.status;
} catch (const std::invalid_argument&) {
  std::cerr << "usage: random_source cuda|csharp|csharp_debug|r FIRST_SEED COUNT DEVICE...\n";
  return judge_failed;
}
