#include "planner/search/pair_novelty.hpp"

#include <doctest/doctest.h>

#include <array>
#include <set>

#include "base/random.hpp"

namespace gander::planner {
namespace {

TEST_CASE("pair novelty agrees with a set of all pairs seen") {
  constexpr uint32_t kAtoms = 70;
  PairNovelty novelty(kAtoms);
  std::set<std::array<uint32_t, 3>> seen;
  std::vector<uint8_t> truth(kAtoms);
  std::set<uint32_t> atoms;
  std::set<int> ratings;
  Random random(1);
  Budget budget;
  for (uint32_t step = 0, group = 0; step < 4000; ++step) {
    const uint32_t atom =
        atoms.size() > 6 ? *std::next(atoms.begin(), random.below(7)) : random.below(kAtoms);
    truth[atom] ^= 1;
    if (!atoms.insert(atom).second) atoms.erase(atom);
    std::vector<Flip> flips{{AtomId{atom}, truth[atom] != 0}};
    if (random.chance(0.1)) {
      group = random.below(3);
      flips.clear();
    }
    int expected = 3;
    for (const uint32_t one : atoms) {
      for (const uint32_t other : atoms) {
        if (seen.insert({group, one, other}).second) expected = std::min(expected, one == other ? 1 : 2);
      }
    }
    REQUIRE(novelty.rate(group, truth, flips, budget) == expected);
    ratings.insert(expected);
  }
  CHECK(ratings.size() == 3);
}

}  // namespace
}  // namespace gander::planner
