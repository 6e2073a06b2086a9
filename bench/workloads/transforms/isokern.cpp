#include <complex>
#include <numbers>

#include "harness/data.hpp"
#include "workloads/transforms/job.hpp"

namespace bench::transforms {
namespace {

const Uniform<float> first_value{1, -1, 1}, second_value{2, -1, 1};

void enter_product(Contest& contest) {
  const std::size_t side = contest.side() / 2;
  const Input<float, 2> a(contest, {side, side}, first_value), b(contest, {side, side}, second_value);
  Output<float, 2> c(contest, {side, side}, {.error = 1e-3, .one_in = 1009}, [&](std::size_t i) {
    double sum = 0;
    for (std::size_t k = 0; k < side; ++k)
      sum += double{first_value(i / side * side + k)} * second_value(k * side + i % side);
    return sum;
  });
  contest.add_isokern_call({&c}, [&] { c.array = ik::matmul(a.array, b.array); });
  contest.add_peers_for<ProductJob>({&c}, a.peer(), b.peer(), c.peer(), static_cast<int>(side));
  contest.run();
}

// The harness's arrays hold floats.
template <class To, std::size_t Rank, class From>
ik::Array<To, Rank> reinterpreted(const From& array, const ik::Shape<Rank>& shape) {
  ik_array* whole = nullptr;
  if (ik_array_slice(array.handle(), 0, shape.size() * sizeof(To), &whole) != IK_OK)
    throw std::runtime_error(ik_last_error());
  return ik::Array<To, Rank>::from_handle(whole, shape);
}

template <std::size_t Length>
void enter_fft(Contest& contest) {
  const std::size_t length = std::min(Length, contest.items()), batch = contest.items() / length,
                    floats = 2 * contest.items();
  const Input<float> x(contest, floats, first_value);
  Output<float> y(
      contest, floats, {.error = 1e-5 * std::sqrt(length), .one_in = 2 * length + 1}, [&](std::size_t i) {
        const std::size_t row = i / 2 / length * length, frequency = i / 2 % length;
        const std::complex<double> step = std::polar(
            1.0, -2 * std::numbers::pi * static_cast<double>(frequency) / static_cast<double>(length));
        std::complex<double> sum = 0;
        for (std::size_t k = length; k-- > 0;)
          sum = sum * step + std::complex<double>(first_value(2 * (row + k)), first_value(2 * (row + k) + 1));
        return i % 2 == 0 ? sum.real() : sum.imag();
      });
  const auto signals = reinterpreted<ik::Complex<float>, 2>(x.array, {batch, length});
  contest.add_isokern_call({&y}, [&] { y.array = reinterpreted<float, 1>(ik::fft(signals), floats); });
  contest.add_peers({&y}, FftJob{x.peer(), y.peer(), static_cast<int>(length), static_cast<int>(batch)});
  contest.run();
}

using enum ik::FloatMode;

const std::vector<Comparison> against_cufft{{"cuda", exact, Rival::library, 0.5},
                                            {"cpu", exact, Rival::none}};

const bool added =
    add_workload({"matmul",
                  enter_product,
                  {{"cuda", exact, Rival::library, 0.6}, {"cpu", exact, Rival::library, 0.5}}}) &&
    add_workload({"fft_of_2^6", enter_fft<64>, against_cufft}) &&
    add_workload({"fft_of_2^10", enter_fft<1024>, against_cufft}) &&
    add_workload({"fft_of_2^20", enter_fft<1 << 20>, against_cufft});

}  // namespace
}  // namespace bench::transforms
