#include "harness/contest.hpp"

#include <algorithm>
#include <cstdio>
#include <stdexcept>

#include "harness/allocations.hpp"
#include "harness/random.hpp"
#include "harness/timing.hpp"

namespace bench {

Contest::Contest(const Workload& workload, const ik::Device& device,
                 const std::vector<Comparison>& comparisons, Purpose purpose, const Options& options,
                 Report& report)
    : workload_(workload),
      device_(device),
      purpose_(purpose),
      options_(options),
      report_(report),
      comparisons_(comparisons) {
  if (purpose == Purpose::hash_only) return;
  if (std::ranges::count(comparisons_, Rival::opencl, &Comparison::rival) > 0) {
    space_ = device_spaces()["opencl"];
  } else {
    space_ = device.is_gpu() ? device_spaces()[device.backend()] : &host_space();
  }
  if (space_ != nullptr && !space_->select(device.name(), device.description())) space_ = nullptr;
}

bool Contest::involves(Rival rival) const {
  return space_ != nullptr && std::ranges::count(comparisons_, rival, &Comparison::rival) > 0;
}

std::function<void()> Contest::on_device(const std::function<void()>& call) const {
  return [queue = ik::Queue::default_of(device_), call] {
    const ik::DeviceScope scope(queue);
    call();
  };
}

void Contest::add_isokern_call(const Outputs& outputs, const std::function<void()>& call) {
  contenders_.push_back(
      {.name = "Isokern", .launch = on_device(call), .outputs = outputs, .mode = ik::FloatMode::exact});
}

void Contest::add_own_kernel(const Outputs& outputs, const std::function<void()>& call) {
  contenders_.push_back({.name = "Isokern's kernel",
                         .launch = on_device(call),
                         .outputs = outputs,
                         .rival = Rival::own_kernel});
}

bool Contest::takes_imported() const {
  const bool is_compared =
      device_.backend() == std::string("cpu") || device_.backend() == std::string("cuda");
  return BENCH_HAS_IMPORTED && is_compared && purpose_ == Purpose::timing;
}

void Contest::add_imported(const Outputs& outputs, const std::string& name,
                           const std::function<void()>& call) {
  contenders_.push_back(
      {.name = "imported " + name, .launch = on_device(call), .outputs = outputs, .is_imported = true});
}

void Contest::add_measured(const std::string& name, Rival rival, double seconds) {
  measured_.push_back({.name = name, .launch = {}, .outputs = {}, .rival = rival, .seconds = seconds});
}

void Contest::measure_growth(const std::string& name,
                             const std::function<std::function<void()>(std::size_t)>& prepare) const {
  if (purpose_ == Purpose::hash_only) return;
  const ik::DeviceScope scope(device_);
  std::string times;
  for (const int bits : {22, 24, 26, 28}) {
    const std::size_t length = std::size_t{1} << (options_.quick ? bits - 12 : bits);
    const Timed timed{prepare(length), [&] { device_.synchronize(); }};
    timed.launch();
    const double seconds = time_interleaved({timed}, options_, false)[0].median;
    times += (times.empty() ? "" : ", ") + as_number(seconds * 1e12 / static_cast<double>(length), 1);
  }
  report_.add({.workload = name + ", ps an element at 2^22, 2^24, 2^26, 2^28",
               .device = device_.name(),
               .isokern = times});
}

void Contest::run() {
  // Peers first: their results are fetched into Isokern's arrays, whose next launch then uploads them.
  for (const Side side : {Side::peer, Side::isokern}) {
    for (const Contender& contender : contenders_) {
      if (contender.side() == side) check(contender);
    }
  }
  if (purpose_ == Purpose::hash_only) return;
  time();
  contenders_.insert(contenders_.end(), measured_.begin(), measured_.end());
  for (const Comparison& comparison : comparisons_) tabulate(comparison);
  for (const Contender& contender : contenders_) {
    if (contender.is_imported) tabulate_imported(contender);
  }
}

void Contest::count_allocations() const {
  if (purpose_ == Purpose::hash_only) return;
  constexpr int launches = 1000;
  for (const Contender& contender : contenders_) {
    if (!contender.mode) continue;
    const std::uint64_t before = allocations();
    for (int i = 0; i < launches; ++i) contender.launch();
    const std::uint64_t made = allocations() - before;
    wait_for(contender);
    report_.add({.workload = "allocations in " + std::to_string(launches) + " launches",
                 .device = device_.name(),
                 .isokern = std::to_string(made),
                 .target = "0",
                 .met = made == 0});
  }
}

std::string Contest::mode_name(ik::FloatMode mode) {
  if (mode == ik::FloatMode::exact) return "exact";
  return mode == ik::FloatMode::fused ? "fused" : "fast";
}

std::set<ik::FloatMode> Contest::modes() const {
  std::set<ik::FloatMode> modes;
  for (const Comparison& comparison : comparisons_) modes.insert(comparison.mode);
  return modes;
}

void Contest::wait_for(const Contender& contender) const {
  if (contender.side() == Side::isokern) {
    device_.synchronize();
  } else {
    space_->wait();
  }
}

void Contest::check(const Contender& contender) const {
  const Side side = contender.side();
  for (Checkable* output : contender.outputs) output->erase(side);
  contender.launch();
  wait_for(contender);

  std::uint64_t hash = 0;
  for (Checkable* output : contender.outputs) {
    const Verdict verdict = output->check(side);
    if (verdict.wrong_elements > 0) {
      throw std::runtime_error(contender.name + " got " + std::to_string(verdict.wrong_elements) +
                               " elements wrong");
    }
    hash = scramble(hash + verdict.hash);
  }
  if (contender.mode && contender.mode != ik::FloatMode::fast && !at_gpu_size() && device_.same_bits()) {
    report_.add_hash(workload_.name + ", " + mode_name(*contender.mode), device_.name(), hash);
  }
}

void Contest::time() {
  std::vector<Timed> timed;
  timed.reserve(contenders_.size());
  for (const Contender& contender : contenders_) {
    timed.push_back({contender.launch, [this, &contender] { wait_for(contender); }});
  }
  const std::vector<Timing> timings = time_interleaved(timed, options_, !device_.is_gpu());

  for (std::size_t i = 0; i < contenders_.size(); ++i) {
    contenders_[i].seconds = timings[i].median / contenders_[i].work;
    std::printf("  %-46s %10s  ±%.1f%%\n", contenders_[i].name.c_str(),
                as_time(contenders_[i].seconds).c_str(), 100 * timings[i].variation);
  }
  std::fflush(stdout);
}

const Contest::Contender* Contest::fastest(Rival rival) const {
  const Contender* found = nullptr;
  for (const Contender& peer : contenders_) {
    if (peer.rival == rival && (found == nullptr || peer.seconds < found->seconds)) found = &peer;
  }
  return found;
}

void Contest::tabulate_imported(const Contender& imported) const {
  const auto own = std::ranges::find(contenders_, std::optional(ik::FloatMode::fused), &Contender::mode);
  const Contender* peer = device_.is_gpu() ? fastest(Rival::nvcc) : &*own;
  if (peer == nullptr) return;
  constexpr double target = 0.9;
  const double ratio = peer->seconds / imported.seconds;
  report_.add({.workload = workload_.name + ", " + imported.name,
               .device = device_.name(),
               .isokern = as_time(imported.seconds),
               .peer = peer->name + ": " + as_time(peer->seconds),
               .ratio = as_number(ratio, 3),
               .target = "≥ " + as_number(target, 2),
               .met = ratio >= target});
}

void Contest::tabulate(const Comparison& comparison) const {
  const Contender& isokern =
      *std::ranges::find(contenders_, std::optional(comparison.mode), &Contender::mode);
  const Contender* fastest = this->fastest(comparison.rival);

  Row row{.workload = workload_.name + ", " + mode_name(comparison.mode),
          .device = device_.name(),
          .isokern = as_time(isokern.seconds),
          .peer = "not built, or has no device",
          .target = comparison.target ? "≥ " + as_number(*comparison.target, 2) : ""};
  if (fastest != nullptr) {
    const double ratio = fastest->seconds / isokern.seconds;
    row.peer = fastest->name + ": " + as_time(fastest->seconds);
    row.ratio = as_number(ratio, 3);
    if (comparison.target) row.met = ratio >= *comparison.target;
  }
  if (device_.backend() == "interp") {
    if (comparison.mode == ik::FloatMode::fused)
      report_.standings.add_interpreted(workload_.name, isokern.seconds);
  } else if (fastest != nullptr && comparison.is_between_kernels()) {
    report_.standings.add(device_.name(), {workload_.name, fastest->name, isokern.seconds, fastest->seconds});
  }
  report_.add(row);
}

}  // namespace bench
