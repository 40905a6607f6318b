#include "planner/training/candidates.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "base/error.hpp"
#include "base/parallel.hpp"
#include "learning/gnn/tensor.hpp"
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
  if (settings.is_paper) return {FeatureOptions::of_paper()};
  const auto plain = [&](uint32_t depth) {
    return FeatureOptions{{.static_atoms = settings.static_atoms}, {depth, settings.multiset, true}};
  };
  if (settings.depth) return {plain(*settings.depth)};
  const auto rules = settings.uses("goal-order") ? mine_order_rules(lessons) : std::vector<OrderRule>();
  const auto places = settings.uses("distances") ? distance_places(lessons) : std::vector<Place>();
  const bool has_static_links =
      std::ranges::any_of(lessons[0].task->domain->predicates,
                          [](const auto& predicate) { return predicate.is_static && predicate.arity > 1; });
  const bool has_supports =
      settings.uses("supports") && GoalSupports::apply_to(LiftedWorld(*lessons.back().task, false));
  std::vector<FeatureOptions> choices;
  const auto add = [&](const FeatureOptions& features) {
    if (std::ranges::count(choices, features) == 0) choices.push_back(features);
  };
  for (uint32_t depth = 0; depth <= (thorough ? 3 : 1); ++depth) {
    FeatureOptions features = plain(depth);
    if (depth == 1) add(features);
    features.graph.order_rules = rules;
    features.graph.supports = has_supports;
    add(features);
    if (depth <= 2) add({features.graph, features.wl, places});
    features.graph.static_atoms = true;
    if (has_static_links && (depth == 1 || depth == 2)) add(features);
  }
  return choices;
}

std::vector<FitOptions> fit_choices(const Settings& settings) {
  if (settings.is_paper) return {{settings.network ? Method::regression : Method::gaussian_process}};
  if (settings.method && FitOptions{*settings.method}.is_regression()) return {{*settings.method}};
  std::vector<FitOptions> choices;
  for (const Method method : {Method::ranking, Method::precedent}) {
    if (settings.method.value_or(method) != method) continue;
    choices.push_back({method, learning::Penalty::l1});
    if (!settings.network) choices.push_back({method, learning::Penalty::l2});
  }
  return choices;
}

void add_members(const HeuristicModel& model, const std::string& recipe, const Settings& settings,
                 std::vector<Member>& out) {
  if (settings.uses("climb") && !settings.is_paper) out.push_back({model, Strategy::climb, recipe});
  out.push_back({model, settings.is_paper ? Strategy::greedy : Strategy::novelty, recipe});
}

std::vector<Member> linear_members(const Examples& examples, const FitOptions& fit, const Settings& settings,
                                   uint64_t seed) {
  std::vector<Member> members;
  std::vector<double> weights = fit_weights(examples, fit, seed);
  const auto add = [&](const std::string& remark) {
    HeuristicModel model = to_model(examples, weights);
    if (settings.depth) model.features.wl = examples.features.wl;
    add_members(model, describe(model, fit) + remark, settings, members);
  };
  if (fit.is_regression()) {
    add("");
    return members;
  }
  // Warnings for single atoms are seldom wrong, so they are tried in more combinations.
  std::vector<double> unwarned = weights;
  const bool has_warnings = add_warnings(examples, 0, weights);
  add(has_warnings ? ", warnings" : "");
  if (add_warnings(examples, examples.features.wl.rounds, weights)) add(", deep warnings");
  weights = std::move(unwarned);
  if (has_warnings && fit.penalty == learning::Penalty::l2) add("");
  return members;
}

std::vector<Member> network_members(const Examples& examples, const FitOptions& fit, const Settings& settings,
                                    const FitRun& run, const StopSignal& stop) {
  HeuristicModel model = fit_network(examples, fit, *settings.network, settings.is_paper, run, stop);
  std::vector<Member> members;
  add_members(model, describe(model, fit), settings, members);
  std::vector<double> warnings(examples.columns());
  if (!fit.is_regression() && add_warnings(examples, 0, warnings)) {
    model.colour_weights = to_model(examples, warnings, true).colour_weights;
    add_members(model, describe(model, fit) + ", warnings", settings, members);
  }
  return members;
}

// Says which network a line of progress is about.
FitRun labelled(FitRun run, size_t number, size_t count) {
  if (run.on_progress) {
    run.on_progress = [=, say = run.on_progress](const std::string& text) {
      say(fmt::format("  network {} of {}, {}", number + 1, count, text));
    };
  }
  return run;
}

// A network has at least one layer, and its way of reducing says which colours it can tell apart.
void suit_to_network(std::vector<FeatureOptions>& choices, const Settings& settings) {
  if (!settings.depth)
    std::erase_if(choices, [](const FeatureOptions& choice) { return choice.wl.rounds == 0; });
  for (FeatureOptions& choice : choices)
    choice.wl.multiset = settings.network->reduce != learning::Reduce::max;
}

// One for each position, since the first object of a goal need not be the one that moves.
void add_agendas(const std::vector<FeatureOptions>& choices, std::vector<Member>& out) {
  const auto measured =
      std::ranges::find_if(choices, [](const FeatureOptions& choice) { return !choice.distances.empty(); });
  if (measured == choices.end()) return;
  std::map<uint32_t, std::vector<Place>> by_position;
  for (const Place place : measured->distances) by_position[place.position].push_back(place);
  for (const auto& [position, places] : by_position) {
    HeuristicModel model{.features = {.wl = {.rounds = 0}, .distances = places}};
    model.distance_weights.assign(places.size(), {kWeightUnit, 0});
    out.push_back({std::move(model), Strategy::agenda, "distances"});
  }
}

}  // namespace

void Settings::switch_off(const std::string& technique) {
  constexpr std::array<std::string_view, 7> kTechniques{"goal-order", "supports", "distances",   "climb",
                                                        "agenda",     "review",   "larger-tasks"};
  if (std::ranges::count(kTechniques, technique) == 0) {
    throw Error(ExitCode::bad_usage,
                fmt::format("unknown technique {}: choose from {}", technique, fmt::join(kTechniques, ", ")));
  }
  left_out.insert(technique);
}

void Settings::choose_kind(std::string_view kind, std::string_view aggregation, std::optional<size_t> width,
                           std::optional<uint64_t> updates, const std::string& device) {
  if (kind == "gnn") {
    network = {aggregation.empty() ? learning::Reduce::max : learning::reduce_named(aggregation), width,
               updates, device};
    return;
  }
  if (kind != "wl") throw Error(ExitCode::bad_usage, fmt::format("unknown kind {}: choose wl or gnn", kind));
  if (!aggregation.empty() || width || updates)
    throw Error(ExitCode::bad_usage, "only a GNN has an aggregation, a width and updates: add --kind gnn");
  if (device != "cpu") throw Error(ExitCode::unsupported, "WL models are trained on the CPU only");
}

std::map<std::string, std::string> describe(const Settings& settings) {
  std::map<std::string, std::string> words{
      {"depth", settings.depth ? std::to_string(*settings.depth) : "auto"},
      {"fit", std::string(settings.method ? name_of(*settings.method) : "auto")},
      {"multiset", settings.multiset ? "yes" : "no"},
      {"static_atoms", settings.static_atoms ? "yes" : "auto"},
      {"without", fmt::format("{}", fmt::join(settings.left_out, " "))}};
  if (settings.is_paper) words = {{"preset", "paper"}};
  if (const auto& network = settings.network) {
    words.erase("multiset");
    words.insert({{"kind", "gnn"}, {"aggregation", std::string(name_of(network->reduce))}});
    if (network->width) words["width"] = std::to_string(*network->width);
    if (network->updates) words["updates"] = std::to_string(*network->updates);
  }
  return words;
}

std::vector<Member> fit_candidates(const Settings& settings, bool thorough, std::span<const Lesson> lessons,
                                   std::span<const Blunder> blunders, const FitRun& run,
                                   const StopSignal& stop) {
  std::vector<FeatureOptions> features = feature_choices(settings, thorough, lessons);
  if (settings.network) suit_to_network(features, settings);
  const std::vector<FitOptions> fits = fit_choices(settings);
  std::vector<Examples> examples(features.size());
  parallel_for(features.size(), run.threads, [&](size_t choice) {
    Budget budget(fits[0].is_regression() ? kRegressionExampleWork : kRankingExampleWork, &stop);
    examples[choice] = fits[0].is_regression()
                           ? regression_examples(features[choice], lessons, budget)
                           : ranking_examples(features[choice], lessons, blunders, run.seed, budget);
  });
  std::vector<std::vector<Member>> fitted(features.size() * fits.size());
  FitRun each = run;
  if (fitted.size() > 1) each.threads = 1;
  parallel_for(fitted.size(), run.threads, [&](size_t job) {
    if (stop.raised()) return;
    const Examples& chosen = examples[job / fits.size()];
    const FitOptions& fit = fits[job % fits.size()];
    fitted[job] = settings.network
                      ? network_members(chosen, fit, settings, labelled(each, job, fitted.size()), stop)
                      : linear_members(chosen, fit, settings, run.seed);
  });
  std::vector<Member> candidates;

  for (std::vector<Member>& members : fitted) {
    for (Member& member : members) {
      const auto is_same = [&](const Member& other) {
        return other.strategy == member.strategy && other.heuristic.network == member.heuristic.network &&
               other.heuristic.colour_weights == member.heuristic.colour_weights &&
               other.heuristic.features == member.heuristic.features;
      };
      if (std::ranges::none_of(candidates, is_same)) candidates.push_back(std::move(member));
    }
  }
  if (settings.uses("agenda") && !settings.network) add_agendas(features, candidates);
  return candidates;
}

}  // namespace gander::planner
