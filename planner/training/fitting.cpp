#include "planner/training/fitting.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "base/error.hpp"
#include "learning/gnn/relational_network.hpp"
#include "planner/training/feature_counter.hpp"

namespace gander::planner {
namespace {

using learning::Inequality;
using learning::InequalityGroup;
using Method = FitOptions::Method;

constexpr std::array<std::string_view, 5> kMethods{"ranking", "precedent", "svr", "gp", "regression"};
constexpr size_t kMaxEntriesOfGroup = 300'000;
constexpr double kSiblingMargin = 0.25;
constexpr double kBlunderMargin = 3;
constexpr double kWarningWeight = 30;
constexpr double kLeastWeight = 0.004;

// Frequent rows count for more, but far less than in proportion. The rarest go if there are too many.
template <class Margin>
void add_rows(InequalityGroup& group, const Examples::Rows& rows, int sign, const Margin& margin) {
  std::vector<const Examples::Rows::value_type*> sorted;
  for (const auto& entry : rows) sorted.push_back(&entry);
  std::ranges::stable_sort(sorted, std::greater(), [](const auto* entry) { return entry->second.count; });
  size_t entries = 0;
  for (const auto* entry : sorted) {
    const auto& [row, tally] = *entry;
    Inequality inequality{row, margin(row, tally), static_cast<uint32_t>(std::bit_width(tally.count))};
    if (inequality.margin <= 0) continue;
    entries += row.size() * inequality.copies;
    if (entries > kMaxEntriesOfGroup) break;
    for (learning::Entry& term : inequality.row) term.value *= sign;
    group.inequalities.push_back(std::move(inequality));
  }
}

// Each round doubles the penalty, since deeper colours are less likely to recur in larger tasks.
std::vector<double> column_penalties(const Examples& examples) {
  std::vector<double> penalties(FeatureCounter::first_colour_column(examples.features), 1);
  for (uint32_t number = 0; number < examples.vocabulary.palette.size(); ++number) {
    penalties.push_back(std::exp2(examples.vocabulary.palette.definition(number).round));
  }
  return penalties;
}

int64_t rounded(double weight) {
  return std::abs(weight) < kLeastWeight ? 0 : std::llround(std::clamp(weight, -1e6, 1e6) * kWeightUnit);
}

}  // namespace

Method method_named(std::string_view name) {
  const auto found = std::ranges::find(kMethods, name);
  if (found == kMethods.end())
    throw Error(ExitCode::bad_usage, fmt::format("unknown way of fitting: {}", name));
  return static_cast<Method>(found - kMethods.begin());
}

std::string_view name_of(Method method) {
  return kMethods[static_cast<size_t>(method)];
}

std::array<InequalityGroup, 2> ranking_demands(const Examples& examples, Method method) {
  InequalityGroup progress{.cost = 1};
  add_rows(progress, examples.taken, -1,
           [](const auto&, Examples::Tally tally) { return tally.steps / tally.count; });
  add_rows(progress, examples.blunders, 1, [](const auto&, Examples::Tally) { return kBlunderMargin; });
  InequalityGroup caution;
  if (method == Method::ranking) {
    caution.cost = 0.25 * kSiblingMargin * kSiblingMargin;
    add_rows(caution, examples.regrets, 1, [](const auto&, Examples::Tally) { return kSiblingMargin; });
  } else {
    caution.cost = 0.5;
    add_rows(caution, examples.passed_up, 1,
             [&](const auto& row, Examples::Tally) { return examples.taken.contains(row) ? 0.0 : 1.0; });
  }
  return {std::move(progress), std::move(caution)};
}

std::vector<double> fit_weights(const Examples& examples, const FitOptions& options, uint64_t seed) {
  if (options.method == Method::svr)
    return learning::fit_svr(examples.states, examples.steps_left, examples.columns(), 1);
  if (options.is_regression()) {
    return learning::fit_gaussian_process(examples.states, examples.steps_left, examples.columns(), 0.1);
  }
  const auto [progress, caution] = ranking_demands(examples, options.method);
  return learning::fit_ranking(progress, caution, column_penalties(examples), options.penalty, seed);
}

bool add_warnings(const Examples& examples, uint32_t last_round, std::vector<double>& weights) {
  const uint32_t first_colour = FeatureCounter::first_colour_column(examples.features);
  bool any = false;
  for (uint32_t column = 0; column < weights.size(); ++column) {
    const bool is_eligible =
        column < first_colour
            ? column % 2 == 1
            : examples.vocabulary.palette.definition(column - first_colour).round <= last_round;
    if (!is_eligible || examples.is_on_plans[column] || weights[column] >= kWarningWeight) continue;
    weights[column] = kWarningWeight;
    any = true;
  }
  return any;
}

HeuristicModel to_model(const Examples& examples, const std::vector<double>& weights, bool for_network) {
  HeuristicModel model{{examples.features.graph, examples.features.wl}, examples.typical_cost};
  for (size_t place = 0; place < examples.features.distances.size(); ++place) {
    const HeuristicModel::DistanceWeights pair{rounded(weights[2 * place]), rounded(weights[2 * place + 1])};
    if (pair.per_step == 0 && pair.no_route == 0) continue;
    model.features.distances.push_back(examples.features.distances[place]);
    model.distance_weights.push_back(pair);
  }
  const auto colour_weights =
      std::span(weights).subspan(FeatureCounter::first_colour_column(examples.features));
  std::vector<bool> wanted(colour_weights.size());
  for (uint32_t number = 0; number < colour_weights.size(); ++number) {
    wanted[number] = for_network ? examples.vocabulary.palette.definition(number).round == 0
                                 : rounded(colour_weights[number]) != 0;
  }
  std::vector<uint32_t> kept;
  model.vocabulary.palette = examples.vocabulary.palette.subset(wanted, kept);
  if (!for_network) model.features.wl.rounds = 0;
  for (const uint32_t number : kept) {
    const learning::Palette::Definition& definition = examples.vocabulary.palette.definition(number);
    model.colour_weights.push_back(rounded(colour_weights[number]));
    model.features.wl.rounds = std::max(model.features.wl.rounds, definition.round);
    if (definition.round == 0)
      model.vocabulary.meanings.insert(*examples.vocabulary.meanings.find(definition.label));
  }
  return model;
}

std::string describe(const HeuristicModel& model, const FitOptions& options) {
  const FeatureOptions& features = model.features;
  std::string text = fmt::format("depth {}", features.wl.rounds);
  if (model.network) {
    text = fmt::format("a GNN of {}, width {}, {}", text, model.network->shape().width,
                       name_of(model.network->shape().reduce));
  } else if (features.wl.multiset) {
    text += ", multisets";
  }
  if (features.graph.static_atoms) text += ", static atoms";
  if (!features.graph.order_rules.empty()) text += ", goal order";
  if (features.graph.supports) text += ", supports";
  if (!features.distances.empty()) text += ", distances";
  text += fmt::format(", {}", name_of(options.method));
  if (!options.is_regression() && !model.network)
    text += options.penalty == learning::Penalty::l1 ? " L1" : " L2";
  return text;
}

}  // namespace gander::planner
