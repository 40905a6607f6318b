#include "learning/lcl/families.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/error.hpp"
#include "learning/graph/generators.hpp"

namespace gander::learning::lcl {

EdgeList Family::draw(Random& random) const {
  const double probability = 0.15 + 0.35 * random.uniform();
  // Sparse families keep the mean degree that this probability gives on 16 vertices.
  const double degree = 15 * probability;
  const double others = std::max(vertices, 2U) - 1;
  if (name == "random") return connected_erdos_renyi(vertices, degree / others, random);
  if (name == "dense") return connected_erdos_renyi(vertices, probability, random);
  if (name == "complete") return erdos_renyi(vertices, 1, random);
  if (name == "barabasi-albert") return barabasi_albert(vertices, random.between(1, 4), random);
  if (name == "geometric") return geometric(vertices, std::sqrt(degree / others / std::numbers::pi), random);
  if (name == "regular") {
    const uint32_t wanted = std::min<uint32_t>(random.between(3, 8), vertices - 1);
    return random_regular(vertices, wanted - wanted * vertices % 2, random);
  }
  if (name == "tree") return random_tree(vertices, random);
  if (name == "star") return barabasi_albert(vertices, vertices - 1, random);
  if (name == "grid") {
    const auto rows = static_cast<uint32_t>(std::sqrt(vertices));
    return grid(rows, vertices / rows);
  }
  if (name != "mixed") throw Error(ExitCode::bad_usage, "unknown family of graphs: " + name);
  // Half are random, and the rest are spread over the others.
  const auto& names = family_names();
  return Family{names[random.chance(0.5) ? 0 : 1 + random.below(names.size() - 2)], vertices}.draw(random);
}

const std::vector<std::string>& family_names() {
  static const std::vector<std::string> names{"random",    "dense",   "complete", "barabasi-albert",
                                              "geometric", "regular", "tree",     "star",
                                              "grid",      "mixed"};
  return names;
}

}  // namespace gander::learning::lcl
