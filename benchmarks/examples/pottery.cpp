#include "benchmarks/examples/generators.hpp"

namespace gander::benchmarks {
namespace {

constexpr std::string_view kDomain =
#include "pottery.pddl.inc"
    ;

// Two logs are always enough: one pass through the heats fires all the clay, and a second all the glazes.
void generate(int size, Random& random, ProblemWriter& problem) {
  const auto pots = problem.objects("pot", size);
  const auto glazes = problem.objects("glaze", 1 + whole_root(size));
  const auto kilns = problem.objects("kiln", random.between(1, 2));
  const auto heats = problem.objects("heat", 2 + whole_root(size) / 2);
  const auto logs = problem.objects("log", random.between(2, 3));
  problem.init("(lowest {})", heats.front());
  for (size_t heat = 1; heat < heats.size(); ++heat) {
    problem.init("(next-heat {} {})", heats[heat - 1], heats[heat]);
  }
  for (const std::string& glaze : glazes) problem.init("(melts-at {} {})", glaze, random.pick(heats));
  for (const std::string& kiln : kilns) problem.init("(cold {0}) (empty {0})", kiln);
  for (const std::string& log : logs) problem.init("(unburnt {})", log);
  for (const std::string& pot : pots) {
    problem.init("(shelved {0}) (soft {0}) (hardens-at {0} {1})", pot, random.pick(heats));
    problem.goal("(finished {0} {1}) (shelved {0})", pot, random.pick(glazes));
  }
}

}  // namespace

Example pottery() {
  return {"pottery", "fire and glaze pots with scarce fuel; it has dead ends", kDomain, generate};
}

}  // namespace gander::benchmarks
