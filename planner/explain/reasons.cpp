#include "planner/explain/reasons.hpp"

#include <algorithm>
#include <cstdlib>

#include "planner/heuristics/gnn_heuristic.hpp"
#include "planner/training/feature_counter.hpp"

namespace gander::planner {
namespace {

std::vector<int64_t> weights_by_column(const HeuristicModel& model) {
  std::vector<int64_t> weights;
  for (const auto [per_step, no_route] : model.distance_weights)
    weights.insert(weights.end(), {per_step, no_route});
  weights.insert(weights.end(), model.colour_weights.begin(), model.colour_weights.end());
  return weights;
}

// Columns past the weights are colours that the model does not know.
std::vector<Term> weighted(const learning::SparseRow& row, const std::vector<int64_t>& weights) {
  std::vector<Term> terms;
  for (const auto [column, count] : row) {
    if (column < weights.size() && weights[column] != 0) terms.push_back({column, count, weights[column]});
  }
  std::ranges::stable_sort(terms, {}, [](const Term& term) { return -std::abs(term.worth()); });
  return terms;
}

}  // namespace

std::vector<Term> weighted_features(const HeuristicModel& model) {
  const std::vector<int64_t> weights = weights_by_column(model);
  learning::SparseRow each_once;
  for (uint32_t column = 0; column < weights.size(); ++column) each_once.push_back({column, 1});
  return weighted(each_once, weights);
}

Opening explain_opening(const pddl::Task& task, const HeuristicModel& model, size_t max_steps) {
  Budget budget;
  LiftedWorld world(task, false);
  Successors successors;
  world.generate(successors, budget);
  std::vector<Flip> flips;
  const auto flips_of = [&](size_t number) -> std::span<const Flip> {
    flips.assign(successors.flips[number].begin(), successors.flips[number].end());
    world.add_derived_flips(flips, budget);
    return flips;
  };

  const auto heuristic = make_learned_heuristic(world, model, budget);
  Opening opening{heuristic->evaluate(budget), successors.size()};
  std::vector<std::pair<Score, size_t>> ranking;
  ranking.reserve(successors.size());
  for (size_t number = 0; number < successors.size(); ++number)
    ranking.emplace_back(heuristic->evaluate_after(flips_of(number), budget), number);
  std::ranges::sort(ranking);
  ranking.resize(std::min(ranking.size(), max_steps));

  const std::vector<int64_t> weights = weights_by_column(model);
  Vocabulary vocabulary = model.vocabulary;
  FeatureCounter counter(world, model.features, vocabulary, budget);
  for (const auto& [score, number] : ranking) {
    opening.steps.push_back({world.step_of(successors.actions[number]), score - opening.score,
                             weighted(counter.change(flips_of(number), budget), weights)});
  }
  return opening;
}

}  // namespace gander::planner
