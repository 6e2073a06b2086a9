// What a team needs from whatever joins its processes, and how they learn of each other's errors.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "isokern/lang/error.hpp"

namespace isokern::detail {

class Network {
 public:
  Network() = default;
  Network(const Network&) = delete;
  Network& operator=(const Network&) = delete;
  virtual ~Network() = default;

  // This copies the bytes, and does not wait for the receiver.
  virtual void send(std::size_t to, const void* bytes, std::size_t size) = 0;
  virtual void receive(std::size_t from, void* bytes, std::size_t size) = 0;
  // Every process calls these.
  virtual void broadcast(std::size_t from, void* bytes, std::size_t size) = 0;
  virtual std::vector<std::string> all_texts(const std::string& own) = 0;

  // Runs `work`, and throws the same error in every process unless all are `doing` the same and all succeed.
  template <class Work>
  void together(const std::string& doing, const ik_position& position, Work&& work) {
    if (!why_closed_.empty()) reject(position, why_closed_);
    std::string report = doing;
    try {
      work();
    } catch (const Error& error) {
      report = failure_report(error.status(), error.what());
    } catch (const std::bad_alloc&) {
      report = failure_report(IK_ERROR_OUT_OF_MEMORY, "the host is out of memory");
    } catch (const std::exception& other) {
      report = failure_report(IK_ERROR_ARGUMENT, other.what());
    }
    const Comparison found = compare(report);
    if (found.leaver) {
      why_closed_ = name(*found.leaver) + " has left the team";
      reject(position, why_closed_);
    }
    if (!found.are_all_equal) throw_for(all_texts(report), position);
    if (report != doing) throw failure_in(report, "");
  }

  // The ranks make their arrays together, so they give each the same number.
  std::size_t number_an_array() { return ++arrays_; }

 protected:
  struct Comparison {
    bool are_all_equal;
    std::optional<std::size_t> leaver;  // the first rank that sent its farewell instead
  };
  // Every process calls it, or has left. It also waits for the earlier sends.
  virtual Comparison compare(const std::string& own) = 0;

  // Refuses all later calls. Gives whether the others are owed a farewell, as they are until one has left.
  bool leave() {
    if (!why_closed_.empty()) return false;
    why_closed_ = "this rank has left the team";
    return true;
  }

 private:
  static constexpr char failure_mark = '!';

  static std::string name(std::size_t rank) { return "rank " + std::to_string(rank); }
  static std::string failure_report(ik_status status, const char* message) {
    return std::string{failure_mark, static_cast<char>(status)} + message;
  }
  static Error failure_in(const std::string& report, const std::string& prefix) {
    return {static_cast<ik_status>(report[1]), prefix + report.substr(2)};
  }

  [[noreturn]] static void throw_for(const std::vector<std::string>& reports, const ik_position& position) {
    for (std::size_t rank = 0; rank < reports.size(); ++rank) {
      if (reports[rank].starts_with(failure_mark)) throw failure_in(reports[rank], name(rank) + ": ");
    }
    std::size_t other = 1;
    while (reports[other] == reports[0]) ++other;
    reject(position,
           "the ranks disagree: rank 0 is " + reports[0] + ", and " + name(other) + " is " + reports[other]);
  }

  std::string why_closed_;
  std::size_t arrays_ = 0;
};

}  // namespace isokern::detail
