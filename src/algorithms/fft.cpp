// Stockham's method, twice over. A pass does transforms of up to 4,096 points, a tile of them in each group,
// and does those in stages of up to 16 points, through shared memory. Only the length decides the passes.
#include <algorithm>

#include "algorithms/algorithms.hpp"
#include "algorithms/fft_butterfly.hpp"

namespace isokern::algorithms {
namespace {

using Int = Value<int>;

constexpr int fft_items = 256, stage_bits = 4, tile_bits = 12;
// Where a pass takes points that are far apart, it takes runs of at least 8 neighbours.
constexpr int most_bits_when_strided = tile_bits - 3;
constexpr int most_length_bits = 32;

struct Pass {
  int length_bits, done_bits, bits;
  bool inverse;
  bool is_first() const { return done_bits == 0; }
  bool is_last() const { return done_bits + bits == length_bits; }
};

// Binds its arguments when it is made.
template <class T>
class PassKernel {
 public:
  PassKernel(Launch& launch, const Pass& pass, const TypedArray& from, const TypedArray& to)
      : bits_(launch.fix(pass.bits)),
        is_first_(launch.fix(pass.is_first())),
        is_last_(launch.fix(pass.is_last())),
        inverse_(launch.fix(pass.inverse)),
        from_(launch.array(from)),
        to_(launch.array(to)),
        transforms_(launch.index(from.length() >> pass.bits)),
        length_bits_(launch.index(pass.length_bits)),
        done_bits_(launch.index(pass.done_bits)) {}

  void trace() const {
    const View<T> exchange = shared<T, (1 << tile_bits) * 33 / 32>();
    Stage stage = stage_after(0);
    std::vector<Points> held(stage.count);
    for (int k = 0; k < stage.count; ++k) held[k] = butterfly(load(stage, k));
    while (stage.done + stage.bits < bits_) {
      const Stage next = stage_after(stage.done + stage.bits);
      held = hand_over(exchange, held, stage, next);
      stage = next;
      for (int k = 0; k < stage.count; ++k) {
        twiddle(held[k], {},
                cast<std::uint32_t>(number(stage, k) & ((1 << stage.done) - 1))
                    << (32 - stage.done - stage.bits));
        held[k] = butterfly(held[k]);
      }
    }
    for (int k = 0; k < stage.count; ++k) store(stage, k, held[k]);
  }

 private:
  using Points = std::vector<Point<T>>;

  // Each item does `count` butterflies of 2^bits points. Neighbouring items take either neighbouring
  // butterflies of one transform or neighbouring transforms, whichever are adjacent in memory.
  struct Stage {
    int done, bits, count;
    bool across;
  };

  bool is_alone() const { return is_first_ && is_last_; }
  Stage stage_after(int done) const {
    const int bits = std::min(bits_ - done, stage_bits);
    const bool writes_along = is_first_ && done + bits == bits_;
    return {done, bits, 1 << (stage_bits - bits), !is_alone() && !writes_along};
  }

  static Int in_tile(int k) { return cast<int>(local_index()) + k * fft_items; }
  Int transform(const Stage& stage, int k) const {
    return stage.across ? in_tile(k) & ((1 << (tile_bits - bits_)) - 1) : in_tile(k) >> (bits_ - stage.bits);
  }
  Int number(const Stage& stage, int k) const {
    return stage.across ? in_tile(k) >> (tile_bits - bits_) : in_tile(k) & ((1 << (bits_ - stage.bits)) - 1);
  }
  // A butterfly reads points that are spread evenly, and writes each among those of the stages before.
  int read_step(const Stage& stage) const { return 1 << (bits_ - stage.bits); }
  Int first_written(const Stage& stage, int k) const {
    const Int own = number(stage, k), low = own & ((1 << stage.done) - 1);
    return ((own - low) << stage.bits) + low;
  }

  // The real parts, and then the imaginary ones, so that half the shared memory is enough.
  std::vector<Points> hand_over(const View<T>& exchange, const std::vector<Points>& held, const Stage& from,
                                const Stage& to) const {
    const auto slot = [&](const Int& which, const Int& point) -> Value<T>& {
      const Int place = is_alone() ? (which << bits_) + point : (point << (tile_bits - bits_)) + which;
      return exchange[place + (place >> 5)];
    };
    std::vector<Points> received(to.count, Points(std::size_t{1} << to.bits));
    for (const auto part : {&Point<T>::re, &Point<T>::im}) {
      if (part == &Point<T>::im || from.done != 0) barrier();
      for (int k = 0; k < from.count; ++k) {
        for (int q = 0; q < 1 << from.bits; ++q)
          slot(transform(from, k), first_written(from, k) + (q << from.done)) = held[k][q].*part;
      }
      barrier();
      for (int k = 0; k < to.count; ++k) {
        for (int q = 0; q < 1 << to.bits; ++q)
          received[k][q].*part = slot(transform(to, k), number(to, k) + q * read_step(to));
      }
    }
    return received;
  }

  Index transform_in_array(const Stage& stage, int k) const {
    return group_index() * (1 << (tile_bits - bits_)) + transform(stage, k);
  }
  static Index low_bits(const Index& value, const Index& count) { return value & ((Index(1) << count) - 1); }
  // The place of point 0, where a transform's points are 2^spacing apart.
  Index origin(const Index& which, const Index& spacing) const {
    return ((which >> spacing << spacing) << bits_) + low_bits(which, spacing);
  }

  // Swapping the parts before and after gives the inverse.
  Points load(const Stage& stage, int k) const {
    const Index which = min(transform_in_array(stage, k), *transforms_ - 1);
    const Index spacing = is_alone() ? Index(0) : *length_bits_ - bits_, stride = Index(1) << spacing;
    const Index first = origin(which, spacing) + number(stage, k) * stride;
    const bool swaps = inverse_ && is_first_;
    Points points;
    for (int q = 0; q < 1 << stage.bits; ++q) {
      const Tuple parts = (*from_)[first + q * read_step(stage) * stride];
      points.push_back({parts[swaps ? 1 : 0].template as<T>(), parts[swaps ? 0 : 1].template as<T>()});
    }
    if (is_first_) return points;
    const Turn per_point = low_bits(which, *done_bits_) << (32 - bits_ - *done_bits_);
    twiddle<T>(points, per_point * cast<std::uint32_t>(number(stage, k)),
               per_point * static_cast<unsigned>(read_step(stage)));
    return points;
  }

  void store(const Stage& stage, int k, const Points& points) const {
    const Index which = transform_in_array(stage, k), spacing = is_first_ ? Index(0) : *done_bits_,
                stride = Index(1) << spacing;
    const Index first = origin(which, spacing) + first_written(stage, k) * stride;
    const Value<T> scale = T{1} / cast<T>(Index(1) << *length_bits_);
    when(which < *transforms_, [&] {
      for (int q = 0; q < 1 << stage.bits; ++q) {
        const auto& [re, im] = points[q];
        (*to_).store(first + (q << stage.done) * stride,
                     inverse_ && is_last_ ? Tuple{im * scale, re * scale} : Tuple{re, im});
      }
    });
  }

  int bits_;
  bool is_first_, is_last_, inverse_;
  Launch::ArrayArgument from_, to_;
  Launch::IndexArgument transforms_, length_bits_, done_bits_;
};

template <class T>
void run_pass(const Pass& pass, const TypedArray& from, const TypedArray& to) {
  Launch launch("fft");
  const PassKernel<T> kernel(launch, pass, from, to);
  launch.over_groups(divide_up(from.length(), 1 << tile_bits), fft_items, [&] { kernel.trace(); });
}

}  // namespace

TypedArray fft(const Expression& input, bool inverse) {
  const Type type = input.layout.fields[0].type;
  if (!is_float(type) || input.layout != Layout::of({type, type}))
    refuse("an FFT needs complex numbers, not $", input.layout.text());
  const std::uint64_t length = input.shape[2];
  const int length_bits = std::countr_zero(length);
  if (length != 0 && (!std::has_single_bit(length) || length_bits > most_length_bits))
    refuse("an FFT needs a last extent that is a power of two, up to 2^32, and the shape is $",
           input.shape.text());
  if (input.size() == 0 || length == 1) return evaluate(input);

  const int passes =
      length_bits <= tile_bits ? 1 : static_cast<int>(divide_up(length_bits, most_bits_when_strided));
  Pass pass{length_bits, 0, 0, inverse};
  return run_passes({input}, passes, [&](unsigned number, const Columns& from, const Columns& to) {
    pass.done_bits += pass.bits;
    pass.bits = (length_bits - pass.done_bits) / (passes - static_cast<int>(number));
    (type == Type::f32 ? run_pass<float> : run_pass<double>)(pass, from[0], to[0]);
  })[0];
}

}  // namespace isokern::algorithms
