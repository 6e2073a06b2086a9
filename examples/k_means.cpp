// Clusters the program's own array of structs. It goes to the device once, however many rounds there are.
#include <cinttypes>
#include <cstdio>
#include <isokern/isokern.hpp>
#include <vector>

namespace ik = isokern;
using Place = ik::Vec3<float>;

struct Star {
  std::int32_t catalogue_number;
  Place place;
};
ISOKERN_STRUCT(Star, catalogue_number, place);

const std::vector<Place> true_centres{{0, 0, 0}, {5, 0, 0}, {0, 5, 0}, {0, 0, 5}, {5, 5, 5}};

std::vector<Star> observe(int count) {
  ik::Random<float> random(7);
  std::vector<Star> stars(count);
  for (int i = 0; i < count; ++i)
    stars[i] = {
        i, true_centres[i % true_centres.size()] + Place{random.normal(), random.normal(), random.normal()}};
  return stars;
}

void find_nearest(ik::View<const Star> stars, ik::View<const Place> centres, ik::View<std::uint8_t> labels) {
  ik::Value<Place> own = stars[ik::index()].place;
  ik::Value<float> least = std::numeric_limits<float>::infinity();
  ik::Value<std::uint8_t> nearest;
  for (auto k : ik::range(centres.size())) {
    auto distance = ik::dot(own - centres[k], own - centres[k]);
    nearest = ik::select(distance < least, k, nearest);
    least = ik::min(least, distance);
  }
  labels[ik::index()] = nearest;
}

int main() try {
  std::vector<Star> catalogue = observe(1'000'000);
  const auto stars = ik::Array<Star>::wrap(catalogue);
  const auto places = ik::map([](ik::Value<Star> star) { return star.place; }, stars);
  // The last part counts the stars.
  const auto counted = ik::map([](auto p) { return ik::Value<ik::Vec4<float>>{p.x, p.y, p.z, 1}; }, places);
  const auto average = [](auto sum) { return ik::Value<Place>{sum.x, sum.y, sum.z} / sum.w; };

  const ik::Kernel label = find_nearest;
  ik::Array<Place> centres = ik::gather(places, ik::iota(true_centres.size()));
  ik::Array<std::uint8_t> labels(stars.size()), earlier(stars.size());
  int rounds = 0;
  do {
    std::swap(labels, earlier);
    label.launch(stars.size(), stars, centres, labels);
    const auto [clusters, sums] = ik::sum_by_key(labels, counted);
    ik::scatter(centres, clusters, ik::map(average, sums));  // a cluster with no stars stays where it is
  } while (++rounds < 100 && ik::any(labels != earlier));

  std::printf("Clustered %zu stars on %s in %d rounds, with %" PRIu64 " uploads of them.\n", stars.size(),
              ik::default_device().name().c_str(), rounds, stars.copy_counts().uploads);
  if (stars.copy_counts().uploads > 1) throw std::runtime_error("the stars were uploaded again");
  if (!std::ranges::equal(centres.read(), true_centres,
                          [](Place a, Place b) { return ik::distance(a, b) < 0.05f; }))
    throw std::runtime_error("a centre is wrong");
} catch (const std::exception& error) {
  std::fprintf(stderr, "k_means: %s\n", error.what());
  return 1;
}
