// Isokern copies an array when the other side has changed it. Its kernels here touch one element in `stride`,
// which costs next to nothing and shows that each part of the array arrived.
#include <stdexcept>

#include "harness/data.hpp"
#include "workloads/transfer/job.hpp"

namespace bench::transfer {
namespace {

constexpr std::int64_t stride = 1024;
constexpr Uniform<float> value{1, -1, 1};

// The host's end of a peer's copy. It starts with the values, and should end with them.
class HostBuffer : public Checkable {
 public:
  HostBuffer(std::shared_ptr<void> memory, std::size_t items) : memory_(std::move(memory)), items_(items) {
    generate(data(), items_, value);
  }

  float* data() const { return static_cast<float*>(memory_.get()); }
  void erase(Side /*side*/) override { host_space().fill(data(), 0xff, items_ * sizeof(float)); }
  Verdict check(Side /*side*/) override {
    std::size_t wrong = 0;
#pragma omp parallel for reduction(+ : wrong)
    for (std::size_t i = 0; i < items_; ++i) wrong += data()[i] == value(i) ? 0 : 1;
    return {wrong, 0};
  }

 private:
  std::shared_ptr<void> memory_;
  std::size_t items_;
};

void gather(ik::View<const float> large, ik::View<float> samples) {
  samples[ik::index()] = large[ik::index() * stride];
}
void scatter(ik::View<const float> samples, ik::View<float> large) {
  large[ik::index() * stride] = samples[ik::index()];
}

float sample(std::size_t i) { return value(i * stride); }

// A smaller copy would be timed as a faster one.
void require_whole(std::uint64_t copied, std::size_t bytes) {
  if (copied < bytes)
    throw std::runtime_error("Isokern copied only " + std::to_string(copied) + " bytes of the array");
}

void enter_upload(Contest& contest) {
  const std::size_t items = contest.items(), bytes = items * sizeof(float);
  Input<float> large(contest, items, value);
  Output<float> samples(contest, items / stride, {}, sample);
  contest.add_isokern_steps({&samples}, gather, [&](const auto& kernel, const ik::Device& device) {
    const std::uint64_t before = large.array.copy_counts().uploaded_bytes;
    large.array.write()[0] = value(0);
    kernel.launch_on(device, samples.array.size(), large.array, samples.array);
    require_whole(large.array.copy_counts().uploaded_bytes - before, bytes);
  });
  if (contest.space() == nullptr) {
    contest.run();
    return;
  }

  const HostBuffer pinned(contest.space()->allocate_pinned(bytes), items),
      pageable(host_space().allocate(bytes), items);
  Output<float> arrived(contest, items, {}, value);
  contest.add_peers({&arrived}, Job<Rival::pinned_copy>{arrived.peer(), pinned.data(), bytes});
  contest.add_peers({&arrived}, Job<Rival::pageable_copy>{arrived.peer(), pageable.data(), bytes});
  contest.run();
}

void enter_download(Contest& contest) {
  const std::size_t items = contest.items(), bytes = items * sizeof(float);
  const Input<float> samples(contest, items / stride, sample);
  Output<float> large(contest, items, {},
                      [](std::size_t i) { return i % stride == 0 ? value(i) : unwritten<float>(); });
  contest.add_isokern_steps({&large}, scatter, [&](const auto& kernel, const ik::Device& device) {
    const std::uint64_t before = large.array.copy_counts().downloaded_bytes;
    kernel.launch_on(device, samples.array.size(), samples.array, large.array);
    const auto host = large.array.read();
    require_whole(large.array.copy_counts().downloaded_bytes - before, bytes);
  });
  if (contest.space() == nullptr) {
    contest.run();
    return;
  }

  HostBuffer pinned(contest.space()->allocate_pinned(bytes), items),
      pageable(host_space().allocate(bytes), items);
  const Input<float> source(contest, items, value);
  contest.add_peers({&pinned}, Job<Rival::pinned_copy>{pinned.data(), source.peer(), bytes});
  contest.add_peers({&pageable}, Job<Rival::pageable_copy>{pageable.data(), source.peer(), bytes});
  contest.run();
}

std::vector<Comparison> comparisons() {
  return {{"cuda", ik::FloatMode::exact, Rival::pinned_copy, 0.8},
          {"cuda", ik::FloatMode::exact, Rival::pageable_copy}};
}

const bool added = add_workload({"transfer_up", enter_upload, comparisons()}) &&
                   add_workload({"transfer_down", enter_download, comparisons()});

}  // namespace
}  // namespace bench::transfer
