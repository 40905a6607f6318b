// Times a GNN model's first member on the successors along a greedy walk: through the colour cache, which
// starts empty, and through the plain forward pass in batches. Both use the same kernels on one thread.
// Usage: gnn_scoring_benchmark DOMAIN PROBLEM MODEL

#include <fmt/core.h>
#include <boost/unordered/unordered_flat_set.hpp>

#include <cstdio>
#include <ranges>

#include "learning/gnn/circuits.hpp"
#include "pddl/reader.hpp"
#include "planner/heuristics/gnn_heuristic.hpp"
#include "planner/model/model_file.hpp"

namespace gander::planner {
namespace {

constexpr size_t kStates = 200'000;
constexpr size_t kPlainStates = 320;
constexpr size_t kBatch = 16;
constexpr double kMaxSeconds = 1;

using Flips = std::vector<Flip>;

struct Expansion {
  Jagged<Flip> successors;
  Flips taken;
};

struct Rate {
  size_t states = 0;
  double seconds = 0;

  double per_second() const { return static_cast<double>(states) / seconds; }
};

Flips reversed(std::span<const Flip> flips) {
  Flips back;
  for (const Flip flip : flips) back.push_back(flip.reversed());
  return back;
}

// Goes to the best successor that is new, or else back, until it reaches a goal or has scored enough.
std::vector<Expansion> walk(LiftedWorld& world, const HeuristicModel& model, Rate& rate) {
  Budget budget;
  GnnHeuristic heuristic(world, model, budget);
  boost::unordered_flat_set<Fingerprint, Prehashed> visited{world.fingerprint()};
  std::vector<Expansion> expansions;
  std::vector<Flips> path;
  Successors successors;
  while (!world.is_goal() && rate.states < kStates && rate.seconds < kMaxSeconds) {
    Expansion& expansion = expansions.emplace_back();
    world.generate(successors, budget);
    for (size_t number = 0; number < successors.size(); ++number) {
      if (visited.contains(world.fingerprint_after(successors.flips[number]))) continue;
      Flips flips(successors.flips[number].begin(), successors.flips[number].end());
      world.add_derived_flips(flips, budget);
      expansion.successors.push_back(flips);
    }
    std::pair<Score, size_t> best{kDeadEnd, 0};
    const Clock::time_point start = Clock::now();
    for (size_t number = 0; number < expansion.successors.size(); ++number)
      best = std::min(best, {heuristic.evaluate_after(expansion.successors[number], budget), number});
    rate.seconds += seconds_since(start);
    rate.states += expansion.successors.size();
    if (!expansion.successors.empty()) {
      expansion.taken.assign(expansion.successors[best.second].begin(),
                             expansion.successors[best.second].end());
      path.push_back(expansion.taken);
    } else if (!path.empty()) {
      expansion.taken = reversed(path.back());
      path.pop_back();
    } else {
      break;
    }
    world.apply(expansion.taken);
    visited.insert(world.fingerprint());
  }
  return expansions;
}

// An even sample of the same successors. Making their graphs is not timed.
Rate plain_rate(LiftedWorld& world, const HeuristicModel& model, const std::vector<Expansion>& expansions,
                size_t stride) {
  const auto engine = make_engine(model.network->parameters());
  Rate rate;
  learning::GraphBatch batch;
  const auto score_batch = [&] {
    const Clock::time_point start = Clock::now();
    model.network->run(*engine, circuit_of(*model.network, batch));
    rate.seconds += seconds_since(start);
    rate.states += std::exchange(batch, {}).graph_count();
  };
  size_t count = 0;
  for (const Expansion& expansion : expansions) {
    for (size_t number = 0; number < expansion.successors.size() && rate.seconds < kMaxSeconds; ++number) {
      if (count++ % stride != 0) continue;
      world.apply(expansion.successors[number]);
      batch.add(Ilg(world, model.features.graph).graph());
      world.apply(reversed(expansion.successors[number]));
      if (batch.graph_count() == kBatch) score_batch();
    }
    world.apply(expansion.taken);
  }
  if (batch.graph_count() > 0) score_batch();
  return rate;
}

void compare(const char* domain, const char* problem, const char* model_file) {
  const pddl::Task task = pddl::read_task(pddl::read_domain(domain), problem);
  const HeuristicModel model = read_model(model_file, *task.domain).members[0].heuristic;
  if (!model.network) throw std::runtime_error("this is no GNN model");
  LiftedWorld world(task);
  Rate cached;
  const std::vector<Expansion> expansions = walk(world, model, cached);
  for (const Expansion& expansion : std::views::reverse(expansions)) world.apply(reversed(expansion.taken));
  const Rate plain = plain_rate(world, model, expansions, 1 + cached.states / kPlainStates);
  fmt::print("{} states: {:.0f} a second cached, {:.0f} plain, ratio {:.1f}\n", cached.states,
             cached.per_second(), plain.per_second(), cached.per_second() / plain.per_second());
}

}  // namespace
}  // namespace gander::planner

int main(int argc, char** argv) try {
  if (argc != 4) throw std::runtime_error("usage: gnn_scoring_benchmark DOMAIN PROBLEM MODEL");
  gander::planner::compare(argv[1], argv[2], argv[3]);
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
