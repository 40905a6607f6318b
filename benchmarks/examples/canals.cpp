#include "benchmarks/examples/generators.hpp"

namespace gander::benchmarks {
namespace {

constexpr std::string_view kDomain =
#include "canals.pddl.inc"
    ;

struct Network {
  std::vector<std::vector<uint32_t>> canals;  // The places along each.
  std::vector<bool> is_junction;              // By place.
};

// Each canal but the first starts at an inner place of an earlier one. So all are connected, and the far end
// of each stays a quay.
Network dig_canals(int size, Random& random) {
  const int root = whole_root(size);
  Network network;
  std::vector<uint32_t> inner_places;
  for (int count = 2 + (root - 1) * 2 / 3; count > 0; --count) {
    std::vector<uint32_t>& canal = network.canals.emplace_back();
    if (!inner_places.empty()) {
      canal.push_back(random.pick(inner_places));
      network.is_junction[canal.front()] = true;
    }
    for (int length = 2 + random.between(root, 2 * root) - static_cast<int>(canal.size()); length > 0;
         --length) {
      canal.push_back(network.is_junction.size());
      network.is_junction.push_back(false);
    }
    inner_places.insert(inner_places.end(), canal.begin() + 1, canal.end() - 1);
  }
  return network;
}

void generate(int size, Random& random, ProblemWriter& problem) {
  const Network network = dig_canals(size, random);
  const auto crates = problem.objects("crate", size);
  const auto barges = problem.objects("barge", network.canals.size());
  const auto places = problem.objects("place", network.is_junction.size());
  for (size_t barge = 0; barge < barges.size(); ++barge) {
    const std::vector<uint32_t>& canal = network.canals[barge];
    for (size_t stop = 1; stop < canal.size(); ++stop) {
      problem.init("(adjoins {0} {1}) (adjoins {1} {0})", places[canal[stop - 1]], places[canal[stop]]);
    }
    for (const uint32_t place : canal) problem.init("(plies {} {})", barges[barge], places[place]);
    problem.init("(moored {} {})", barges[barge], places[random.pick(canal)]);
  }
  std::vector<std::string> quays;
  for (size_t place = 0; place < places.size(); ++place) {
    if (network.is_junction[place]) continue;
    quays.push_back(places[place]);
    problem.init("(quay {})", places[place]);
  }
  for (const std::string& crate : crates) {
    const size_t origin = random.below(quays.size());
    const size_t destination = (origin + 1 + random.below(quays.size() - 1)) % quays.size();
    problem.init("(ashore {} {})", crate, quays[origin]);
    problem.goal("(ashore {} {})", crate, quays[destination]);
  }
}

}  // namespace

Example canals() {
  return {"canals", "carry crates over long routes, with transfers between barges", kDomain, generate};
}

}  // namespace gander::benchmarks
