// A team with one member on each rank of an MPI communicator. Only programs that include this link MPI.
#pragma once

#include <mpi.h>

#include <list>
#include <mutex>

#include "isokern/scaling.hpp"

namespace isokern {
namespace detail {

inline void check_mpi(int code) {
  if (code == MPI_SUCCESS) return;
  std::array<char, MPI_MAX_ERROR_STRING> text{};
  int length = 0;
  MPI_Error_string(code, text.data(), &length);
  throw Error(IK_ERROR_DEVICE, std::string("MPI has failed: ") + text.data());
}

inline void require_mpi(MPI_Comm communicator, const ik_position& position) {
  int has_started = 0, has_ended = 0;
  check_mpi(MPI_Initialized(&has_started));
  check_mpi(MPI_Finalized(&has_ended));
  if (has_started == 0 || has_ended != 0)
    reject(position, "this needs to be between MPI_Init and MPI_Finalize");
  if (communicator == MPI_COMM_NULL) reject(position, "the communicator is MPI_COMM_NULL");
}

class MpiNetwork final : public Network {
 public:
  explicit MpiNetwork(MPI_Comm users) {
    check_mpi(MPI_Comm_dup(users, &communicator_));
    check_mpi(MPI_Comm_rank(communicator_, &rank_));
    check_mpi(MPI_Comm_size(communicator_, &size_));
    Process& all = process();
    const std::lock_guard lock(all.mutex);
    all.open.push_back(this);
  }
  MpiNetwork(const MpiNetwork&) = delete;
  MpiNetwork& operator=(const MpiNetwork&) = delete;
  // It must not wait, since the other ranks may be waiting for this one in a call of another team.
  ~MpiNetwork() override {
    if (communicator_ == MPI_COMM_NULL) return;
    try {
      Process& all = process();
      const std::lock_guard lock(all.mutex);
      close(all);
      all.farewells.remove_if([](Farewell& farewell) { return farewell.end_if_answered(); });
    } catch (...) {  // NOLINT(bugprone-empty-catch): MPI has failed, so nobody can be told
    }
  }

  std::size_t rank() const { return static_cast<std::size_t>(rank_); }
  std::size_t size() const { return static_cast<std::size_t>(size_); }

  void send(std::size_t to, const void* bytes, std::size_t size) override {
    in_messages(static_cast<const char*>(bytes), size, [&](const char* first, int count) {
      Sent& sent = sent_.emplace_back(Sent{{first, first + count}, MPI_REQUEST_NULL});
      return MPI_Isend(sent.bytes.data(), count, MPI_BYTE, static_cast<int>(to), 0, communicator_,
                       &sent.request);
    });
  }

  void receive(std::size_t from, void* bytes, std::size_t size) override {
    in_messages(static_cast<char*>(bytes), size, [&](char* first, int count) {
      return MPI_Recv(first, count, MPI_BYTE, static_cast<int>(from), 0, communicator_, MPI_STATUS_IGNORE);
    });
  }

  void broadcast(std::size_t from, void* bytes, std::size_t size) override {
    in_messages(static_cast<char*>(bytes), size, [&](char* first, int count) {
      return MPI_Bcast(first, count, MPI_BYTE, static_cast<int>(from), communicator_);
    });
  }

  std::vector<std::string> all_texts(const std::string& own) override {
    std::vector<int> lengths(size()), starts(size() + 1);
    const auto length = static_cast<int>((std::min<std::size_t>)(own.size(), INT32_MAX / size()));
    check_mpi(MPI_Allgather(&length, 1, MPI_INT, lengths.data(), 1, MPI_INT, communicator_));
    for (std::size_t i = 0; i < size(); ++i) starts[i + 1] = starts[i] + lengths[i];
    std::string all(static_cast<std::size_t>(starts.back()), ' ');
    check_mpi(MPI_Allgatherv(own.data(), length, MPI_CHAR, all.data(), lengths.data(), starts.data(),
                             MPI_CHAR, communicator_));
    std::vector<std::string> texts(size());
    for (std::size_t i = 0; i < size(); ++i)
      texts[i].assign(all.begin() + starts[i], all.begin() + starts[i + 1]);
    return texts;
  }

 private:
  struct Sent {
    std::vector<char> bytes;
    MPI_Request request;
  };

  // The ranks find the greatest of each: a hash, its complement, and how far from the end a leaver is.
  using Ballot = std::array<std::int64_t, 3>;

  // What must outlive a team that has ended, until the other ranks make their next call or end theirs.
  struct Farewell {
    bool end_if_answered() {
      int is_answered = 0;
      check_mpi(MPI_Test(&request, &is_answered, MPI_STATUS_IGNORE));
      if (is_answered != 0) check_mpi(MPI_Comm_free(&communicator));
      return is_answered != 0;
    }

    MPI_Comm communicator;
    Ballot ballot;
    std::list<Sent> sent;
    MPI_Request request;
  };

  struct Process {
    std::mutex mutex;
    std::list<MpiNetwork*> open;
    std::list<Farewell> farewells;
  };

  // Never destroyed, so that it also serves static destructors.
  static Process& process() {
    static Process* const made = [] {
      // MPI_Finalize starts by deleting this attribute.
      int key = MPI_KEYVAL_INVALID;
      check_mpi(MPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, on_finalize, &key, nullptr));
      check_mpi(MPI_Comm_set_attr(MPI_COMM_SELF, key, nullptr));
      check_mpi(MPI_Comm_free_keyval(&key));
      return new Process();
    }();
    return *made;
  }

  // Every team posts its farewell before any is waited for.
  static int on_finalize(MPI_Comm /*self*/, int /*key*/, void* /*value*/, void* /*state*/) noexcept try {
    Process& all = process();
    const std::lock_guard lock(all.mutex);
    while (!all.open.empty()) all.open.front()->close(all);
    for (; !all.farewells.empty(); all.farewells.pop_front()) {
      check_mpi(MPI_Wait(&all.farewells.front().request, MPI_STATUS_IGNORE));
      check_mpi(MPI_Comm_free(&all.farewells.front().communicator));
    }
    return MPI_SUCCESS;
  } catch (...) {
    return MPI_ERR_OTHER;
  }

  // MPI counts in ints.
  template <class Byte, class Carry>
  static void in_messages(Byte* bytes, std::size_t size, Carry carry) {
    constexpr std::size_t most = std::size_t{1} << 30;
    for (std::size_t done = 0; done < size; done += most)
      check_mpi(carry(bytes + done, static_cast<int>((std::min)(most, size - done))));
  }

  // A farewell does not block, and MPI matches such a call only with others of its kind.
  static void post(Ballot& ballot, MPI_Comm communicator, MPI_Request& request) {
    check_mpi(MPI_Iallreduce(MPI_IN_PLACE, ballot.data(), static_cast<int>(ballot.size()), MPI_INT64_T,
                             MPI_MAX, communicator, &request));
  }

  // The greatest hash and the greatest complement match only if all are equal.
  Comparison compare(const std::string& own) override {
    const std::uint64_t hash = fingerprint(own);
    Ballot ballot{static_cast<std::int64_t>(hash), static_cast<std::int64_t>(~hash), 0};
    MPI_Request request = MPI_REQUEST_NULL;
    post(ballot, communicator_, request);
    check_mpi(MPI_Wait(&request, MPI_STATUS_IGNORE));
    for (; !sent_.empty(); sent_.pop_front()) check_mpi(MPI_Wait(&sent_.front().request, MPI_STATUS_IGNORE));
    if (ballot[2] != 0) return {false, static_cast<std::size_t>(size_ - ballot[2])};
    return {ballot[0] == ~ballot[1], std::nullopt};
  }

  // Meets the others in whatever they do next, which then fails instead of waiting for this process.
  void close(Process& all) {
    all.open.remove(this);
    Farewell& farewell = all.farewells.emplace_back(Farewell{std::exchange(communicator_, MPI_COMM_NULL),
                                                             {0, 0, size_ - rank_},
                                                             std::move(sent_),
                                                             MPI_REQUEST_NULL});
    if (leave()) post(farewell.ballot, farewell.communicator, farewell.request);
  }

  MPI_Comm communicator_ = MPI_COMM_NULL;
  int rank_ = 0, size_ = 0;
  std::list<Sent> sent_;
};

inline std::size_t rank_on_node(MPI_Comm communicator) {
  MPI_Comm node = MPI_COMM_NULL;
  int rank = 0;
  check_mpi(MPI_Comm_split_type(communicator, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &node));
  check_mpi(MPI_Comm_rank(node, &rank));
  check_mpi(MPI_Comm_free(&node));
  return static_cast<std::size_t>(rank);
}

// Asking by name starts no other driver, and no rank opens a GPU that it will not use.
inline Device device_in_turn(std::size_t turn) {
  const Device first = preferred_device();
  std::string named;
  check(ik_setting("ISOKERN_DEVICE", append_to_string, &named));
  if (!first.is_gpu() || named.find(':') != std::string::npos) return first;
  std::vector<Device> gpus{first};
  // A rejected GPU leaves a gap in the numbers.
  for (int number = 0; number < 64; ++number) {
    ik_device* found = nullptr;
    if (ik_device_find((first.backend() + ":" + std::to_string(number)).c_str(), &found) != IK_OK) continue;
    const Device other(found);
    if (other != first && other.is_gpu() && other.same_bits()) gpus.push_back(other);
  }
  return gpus[turn % gpus.size()];
}

template <class Choose>
Team make_mpi_team(MPI_Comm communicator, const ik_position& position, Choose choose) {
  require_mpi(communicator, position);
  const auto network = std::make_shared<MpiNetwork>(communicator);
  const std::size_t turn = rank_on_node(communicator);
  std::vector<Device> devices;
  network->together("making a team", position, [&] { devices.push_back(choose(turn)); });
  return {std::move(devices), network->rank(), network->size(), network};
}

}  // namespace detail

namespace mpi {

// Every rank calls one of these. The ranks of a node take its GPUs in turn. Where the default device is no
// GPU, or ISOKERN_DEVICE has a number, a rank takes that device.
inline Team team(MPI_Comm communicator = MPI_COMM_WORLD, const ik_position& position = detail::here()) {
  return detail::make_mpi_team(communicator, position, detail::device_in_turn);
}

// `choose` takes this rank's number on its node, and gives its Device.
template <std::invocable<std::size_t> Choose>
Team team(MPI_Comm communicator, Choose choose, const ik_position& position = detail::here()) {
  return detail::make_mpi_team(communicator, position, choose);
}

}  // namespace mpi
}  // namespace isokern
