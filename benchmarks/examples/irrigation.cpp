#include <algorithm>

#include "benchmarks/examples/generators.hpp"

namespace gander::benchmarks {
namespace {

constexpr std::string_view kDomain =
#include "irrigation.pddl.inc"
    ;

constexpr int kLevels = 5;
constexpr size_t kBedsPerValve = 3;
constexpr size_t kValvesPerPump = 4;

// Single beds can always be watered and drained, so any goal is reachable. The beds under one valve mostly
// want the same amount, so that pumping pays.
void generate(int size, Random& random, ProblemWriter& problem) {
  const auto beds = problem.objects("bed", size);
  const auto valves = problem.objects("valve", 1 + (beds.size() - 1) / kBedsPerValve);
  const auto pumps = problem.objects("pump", 1 + (valves.size() - 1) / kValvesPerPump);
  const auto levels = problem.objects("level", kLevels);
  problem.minimize_cost();
  for (int level = 1; level < kLevels; ++level) {
    problem.init("(next-level {} {})", levels[level - 1], levels[level]);
  }
  for (const std::string& pump : pumps) problem.init("(= (fuel {}) {})", pump, random.between(2, 5));
  std::vector<int> thirst;
  for (size_t valve = 0; valve < valves.size(); ++valve) {
    thirst.push_back(random.between(1, 3));
    problem.init("(supplies {} {})", pumps[valve / kValvesPerPump], valves[valve]);
    if (random.chance(0.2)) problem.init("(open {})", valves[valve]);
    problem.goal("(not (open {}))", valves[valve]);
  }
  for (size_t bed = 0; bed < beds.size(); ++bed) {
    const size_t valve = bed / kBedsPerValve;
    problem.init("(sprays {} {})", valves[valve], beds[bed]);
    if (valve > 0 && random.chance(0.2)) problem.init("(sprays {} {})", valves[valve - 1], beds[bed]);
    const int start = random.between(0, 1);
    const int wanted = start + thirst[valve] + (bed > 0 && random.chance(0.3) ? random.between(-2, 1) : 0);
    problem.init("(moisture {0} {1}) (= (walk {0}) {2})", beds[bed], levels[start], random.between(4, 9));
    problem.goal("(moisture {} {})", beds[bed], levels[std::clamp(wanted, 0, kLevels - 1)]);
  }
}

}  // namespace

Example irrigation() {
  return {"irrigation", "water beds cheaply; it has action costs and conditional effects", kDomain, generate};
}

}  // namespace gander::benchmarks
