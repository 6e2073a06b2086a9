// What a team needs from whatever joins its processes, and how they learn of each other's errors.
#pragma once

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
    if (!are_all_equal(report)) throw_for(all_texts(report), position);
    if (report != doing) throw failure_in(report, "");
  }

 protected:
  // Every process calls it. It also waits for the earlier sends.
  virtual bool are_all_equal(const std::string& own) = 0;

  // Meets the others in whatever they do next, which then fails instead of waiting for this process.
  void leave() {
    if (!why_closed_.empty()) return;
    why_closed_ = "this rank has left the team";
    if (!are_all_equal(leaving)) all_texts(leaving);
  }

 private:
  static constexpr const char* leaving = "leaving the team";
  static constexpr char failure_mark = '!';

  static std::string failure_report(ik_status status, const char* message) {
    return std::string{failure_mark, static_cast<char>(status)} + message;
  }
  static Error failure_in(const std::string& report, const std::string& prefix) {
    return {static_cast<ik_status>(report[1]), prefix + report.substr(2)};
  }

  [[noreturn]] void throw_for(const std::vector<std::string>& reports, const ik_position& position) {
    const auto name = [](std::size_t rank) { return "rank " + std::to_string(rank); };
    for (std::size_t rank = 0; rank < reports.size() && why_closed_.empty(); ++rank) {
      if (reports[rank] == leaving) why_closed_ = name(rank) + " has left the team";
    }
    for (std::size_t rank = 0; rank < reports.size(); ++rank) {
      if (reports[rank].starts_with(failure_mark)) throw failure_in(reports[rank], name(rank) + ": ");
    }
    if (!why_closed_.empty()) reject(position, why_closed_);
    std::size_t other = 1;
    while (reports[other] == reports[0]) ++other;
    reject(position,
           "the ranks disagree: rank 0 is " + reports[0] + ", and " + name(other) + " is " + reports[other]);
  }

  std::string why_closed_;
};

}  // namespace isokern::detail
