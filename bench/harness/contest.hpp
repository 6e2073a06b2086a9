#pragma once

#include <cstdint>
#include <functional>
#include <set>

#include "harness/options.hpp"
#include "harness/report.hpp"
#include "harness/workload.hpp"
#include "peers/space.hpp"

namespace bench {

enum class Side : std::uint8_t { isokern, peer };

struct Verdict {
  std::size_t wrong_elements;
  std::uint64_t hash;
};

// An output, whatever its type.
class Checkable {
 public:
  virtual ~Checkable() = default;
  virtual void erase(Side side) = 0;
  virtual Verdict check(Side side) = 0;
};

using Outputs = std::vector<Checkable*>;

// One workload on one device. Only the contenders that its comparisons name take part.
class Contest {
 public:
  // A GPU is timed on a larger problem, so it runs the CPUs' one too, for a hash to compare with theirs.
  enum class Purpose : std::uint8_t { timing, hash_only };

  // The comparisons are those of the workload's whose peers keep their data in one space.
  Contest(const Workload& workload, const ik::Device& device, const std::vector<Comparison>& comparisons,
          Purpose purpose, const Options& options, Report& report);

  std::size_t side() const { return options_.side(at_gpu_size()); }
  std::size_t items() const { return side() * side(); }
  bool at_gpu_size() const { return device_.is_gpu() && purpose_ == Purpose::timing; }
  // Null if no peer takes part.
  Space* space() const { return space_; }
  bool involves(Rival rival) const;

  // The arguments, which are those of Kernel::launch, must last until run() returns.
  template <class Body, class... Arguments>
  void add_isokern(const Outputs& outputs, Body body, const ik::Grid& grid, Arguments&... arguments) {
    add_isokern_steps(outputs, body, [grid, &arguments...](const auto& kernel, const ik::Device& device) {
      kernel.launch_on(device, grid, arguments...);
    });
  }

  // For more than a launch: steps(kernel, device) is what is timed.
  template <class Body, class Steps>
  void add_isokern_steps(const Outputs& outputs, Body body, Steps steps) {
    for (const ik::FloatMode mode : modes()) {
      const ik::Kernel kernel(body, ik::KernelOptions{workload_.name, mode});
      const auto launch = [this, kernel, steps] { steps(kernel, device_); };
      contenders_.push_back(
          {.name = "Isokern " + mode_name(mode), .launch = launch, .outputs = outputs, .mode = mode});
    }
  }

  // For expressions and algorithms, which run on the contest's device.
  void add_isokern_call(const Outputs& outputs, const std::function<void()>& call);
  // The same, as a peer.
  void add_own_kernel(const Outputs& outputs, const std::function<void()>& call);
  // A kernel in CUDA C++, which is set against Isokern's own, or on `cuda` against nvcc's build of it.
  bool takes_imported() const;
  void add_imported(const Outputs& outputs, const std::string& name, const std::function<void()>& call);
  // A peer that has timed itself.
  void add_measured(const std::string& name, Rival rival, double seconds);

  // `work` is how much of the workload's work the job does. The peers' times are divided by it.
  template <class Job>
  void add_peers(const Outputs& outputs, const Job& job, double work = 1) {
    for (const Peer<Job>& peer : peers<Job>()) {
      if (!involves(peer.rival)) continue;
      const auto launch = [peer, job] { peer.launch(job); };
      contenders_.push_back(
          {.name = peer.name, .launch = launch, .outputs = outputs, .rival = peer.rival, .work = work});
    }
  }

  // For a job whose peers on the GPU and on the host are both libraries.
  template <template <bool OnGpu> class Job, class... Fields>
  void add_peers_for(const Outputs& outputs, Fields... fields) {
    if (device_.is_gpu()) return add_peers(outputs, Job<true>{fields...});
    add_peers(outputs, Job<false>{fields...});
  }

  // Checks every contender's result, then times them all. Throws if a result is wrong.
  void run();
  // After run(): reports how often a launch of Isokern's calls operator new.
  void count_allocations() const;
  // Instead of run(): reports the time for each element at sizes from 2^22 to 2^28. `prepare` makes the data.
  void measure_growth(const std::string& name,
                      const std::function<std::function<void()>(std::size_t)>& prepare) const;

 private:
  struct Contender {
    std::string name;
    std::function<void()> launch;
    Outputs outputs;
    std::optional<ik::FloatMode> mode = std::nullopt;  // Isokern has this,
    std::optional<Rival> rival = std::nullopt;         // and a peer this
    double work = 1;
    double seconds = 0;
    bool is_imported = false;

    Side side() const {
      return mode || is_imported || rival == Rival::own_kernel ? Side::isokern : Side::peer;
    }
  };

  static std::string mode_name(ik::FloatMode mode);
  std::set<ik::FloatMode> modes() const;
  std::function<void()> on_device(const std::function<void()>& call) const;
  void wait_for(const Contender& contender) const;
  void check(const Contender& contender) const;
  void time();
  const Contender* fastest(Rival rival) const;
  void tabulate(const Comparison& comparison) const;
  void tabulate_imported(const Contender& imported) const;

  const Workload& workload_;
  ik::Device device_;
  Purpose purpose_;
  const Options& options_;
  Report& report_;
  Space* space_ = nullptr;
  std::vector<Comparison> comparisons_;
  std::vector<Contender> contenders_, measured_;
};

}  // namespace bench
