#include "planner/training/candidates.hpp"

#include <algorithm>
#include <set>

#include "base/parallel.hpp"
#include "planner/ilg/goal_distances.hpp"
#include "planner/training/order_mining.hpp"

namespace gander::planner {
namespace {

using Method = FitOptions::Method;

constexpr uint64_t kRankingExampleWork = Budget::kPerSecond;
constexpr uint64_t kRegressionExampleWork = 10 * Budget::kPerSecond;

std::vector<Place> distance_places(std::span<const Lesson> lessons) {
  std::set<Place> places;
  for (const Lesson& lesson : lessons) {
    if (!lesson.plan) continue;
    for (const Place place : GoalDistances::candidate_places(LiftedWorld(*lesson.task, false)))
      places.insert(place);
  }
  return {places.begin(), places.end()};
}

std::vector<FeatureOptions> feature_choices(const Settings& settings, bool thorough,
                                            std::span<const Lesson> lessons) {
  if (settings.is_paper) return {{{.static_atoms = true, .kinds = false}, {.rounds = 4, .multiset = true}}};
  const auto plain = [&](uint32_t depth) {
    return FeatureOptions{{.static_atoms = settings.static_atoms}, {depth, settings.multiset, true}};
  };
  if (settings.depth) return {plain(*settings.depth)};
  const auto rules = settings.goal_order ? mine_order_rules(lessons) : std::vector<OrderRule>();
  const auto places = settings.distances ? distance_places(lessons) : std::vector<Place>();
  const bool has_static_links =
      std::ranges::any_of(lessons[0].task->domain->predicates,
                          [](const auto& predicate) { return predicate.is_static && predicate.arity > 1; });
  std::vector<FeatureOptions> choices;
  const auto add = [&](const FeatureOptions& features) {
    if (std::ranges::count(choices, features) == 0) choices.push_back(features);
  };
  for (uint32_t depth = 0; depth <= (thorough ? 3 : 1); ++depth) {
    FeatureOptions features = plain(depth);
    if (depth == 1) add(features);
    features.graph.order_rules = rules;
    add(features);
    if (depth <= 2) add({features.graph, features.wl, places});
    features.graph.static_atoms = true;
    if (has_static_links && (depth == 1 || depth == 2)) add(features);
  }
  return choices;
}

std::vector<FitOptions> fit_choices(const Settings& settings) {
  if (settings.is_paper) return {{Method::gaussian_process}};
  if (settings.method && FitOptions{*settings.method}.is_regression()) return {{*settings.method}};
  std::vector<FitOptions> choices;
  for (const Method method : {Method::ranking, Method::precedent}) {
    if (settings.method.value_or(method) != method) continue;
    choices.push_back({method, learning::Penalty::l1});
    choices.push_back({method, learning::Penalty::l2});
  }
  return choices;
}

void add_members(const Examples& examples, const FitOptions& fit, bool is_paper, uint64_t seed,
                 std::vector<Member>& out) {
  std::vector<double> weights = fit_weights(examples, fit, seed);
  const auto add = [&](const std::string& remark) {
    const WlModel model = to_model(examples, weights);
    for (const Strategy strategy :
         is_paper ? std::vector{Strategy::greedy} : std::vector{Strategy::climb, Strategy::novelty}) {
      out.push_back({model, strategy, describe(model.features, fit) + remark});
    }
  };
  if (fit.is_regression()) return add("");
  // Warnings for single atoms are seldom wrong, so they are tried in more combinations.
  std::vector<double> unwarned = weights;
  const bool has_warnings = add_warnings(examples, 0, weights);
  add(has_warnings ? ", warnings" : "");
  if (add_warnings(examples, examples.features.wl.rounds, weights)) add(", deep warnings");
  weights = std::move(unwarned);
  if (has_warnings && fit.penalty == learning::Penalty::l2) add("");
}

}  // namespace

std::map<std::string, std::string> describe(const Settings& settings) {
  if (settings.is_paper) return {{"preset", "paper"}};
  const auto word = [](bool value) { return value ? "yes" : "no"; };
  return {{"depth", settings.depth ? std::to_string(*settings.depth) : "auto"},
          {"fit", std::string(settings.method ? name_of(*settings.method) : "auto")},
          {"multiset", word(settings.multiset)},
          {"static_atoms", settings.static_atoms ? "yes" : "auto"},
          {"goal_order", word(settings.goal_order)},
          {"distances", word(settings.distances)}};
}

std::vector<Member> fit_candidates(const Settings& settings, bool thorough, std::span<const Lesson> lessons,
                                   std::span<const Blunder> blunders, uint64_t seed, size_t threads,
                                   const StopSignal& stop) {
  const std::vector<FeatureOptions> features = feature_choices(settings, thorough, lessons);
  const std::vector<FitOptions> fits = fit_choices(settings);
  std::vector<Examples> examples(features.size());
  parallel_for(features.size(), threads, [&](size_t choice) {
    Budget budget(fits[0].is_regression() ? kRegressionExampleWork : kRankingExampleWork, &stop);
    examples[choice] = fits[0].is_regression()
                           ? regression_examples(features[choice], lessons, budget)
                           : ranking_examples(features[choice], lessons, blunders, seed, budget);
  });
  std::vector<std::vector<Member>> fitted(features.size() * fits.size());
  parallel_for(fitted.size(), threads, [&](size_t job) {
    if (!stop.raised())
      add_members(examples[job / fits.size()], fits[job % fits.size()], settings.is_paper, seed, fitted[job]);
  });
  std::vector<Member> candidates;
  for (std::vector<Member>& members : fitted) std::ranges::move(members, std::back_inserter(candidates));
  return candidates;
}

}  // namespace gander::planner
