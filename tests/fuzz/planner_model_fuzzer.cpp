// Fuzzes the reader of the planner's models, and explains and plans with those that it accepts.
#include "learning/gnn/relational_network.hpp"
#include "pddl/reader.hpp"
#include "planner/explain/feature_table.hpp"
#include "planner/explain/reasons.hpp"
#include "planner/explain/wording.hpp"
#include "planner/model/model_file.hpp"
#include "planner/solver/solver.hpp"
#include "tests/fuzz/model_mutator.hpp"
#include "tests/fuzz/target.hpp"

namespace gander::fuzz {
namespace {

using namespace planner;

// Of the domain of the models in tests/planner/model.
const std::shared_ptr<const pddl::Task>& task() {
  static const auto task = std::make_shared<const pddl::Task>(
      pddl::parse_task(pddl::parse_domain(R"((define (domain post) (:types parcel town)
      (:predicates (at ?p ?t) (road ?from ?to))
      (:action carry :parameters (?p - parcel ?from ?to - town) :precondition (and (at ?p ?from) (road ?from ?to))
        :effect (and (not (at ?p ?from)) (at ?p ?to)))))"),
                       R"((define (problem p) (:objects p q - parcel a b c d - town)
      (:init (at p a) (at q a) (road a b) (road b c) (road c b) (road a d)) (:goal (and (at p b) (at q c)))))"));
  return task;
}

void check_wording(const HeuristicModel& model, const pddl::Domain& domain) noexcept {
  const Wording wording(domain, model.features, model.vocabulary);
  for (const OrderRule& rule : model.features.graph.order_rules) require(!describe(rule, domain).empty());
  for (const Term& term : weighted_features(model)) wording.condition(term.column);
}

void check_use(const Model& model) noexcept {
  for (const Member& member : model.members) {
    for (const FirstStep& step : explain_opening(*task(), member.heuristic, 2).steps) {
      int64_t change = 0;
      for (const Term& term : step.terms) change += term.worth();
      require(member.heuristic.network || change == step.change);
    }
  }
  require(Solver(*task(), {.model = &model, .shorten = false}).run({}) == ExitCode::done);
}

}  // namespace

std::string random_model(Random& random) {
  const auto coin = [&] { return random.chance(0.5); };
  FeatureTable table{task()->domain, {{coin(), coin(), {}, coin()}, {random.below(4), coin(), coin()}}};
  if (coin()) table.features.distances.push_back({PredicateId{0}, 0});
  table.add({.task = task()}, {});
  Model model = parse_model(format_columns(table), *table.domain);
  HeuristicModel& heuristic = model.members[0].heuristic;
  for (int64_t& weight : heuristic.colour_weights) weight = random.between(-9, 9);
  if (coin()) {
    const auto reduce =
        table.features.wl.multiset ? static_cast<learning::Reduce>(random.below(3)) : learning::Reduce::max;
    heuristic.network = std::make_shared<learning::RelationalNetwork>(
        learning::RelationalNetwork::Shape{table.features.wl, 1 + random.below(5), random.below(4), reduce,
                                           coin()},
        first_colours(heuristic.vocabulary.palette));
  }
  return format_model(model, *table.domain);
}

void try_input(std::string_view input) {
  const auto outline = domain_outline(input);
  for (const Member& member : parse_model(input, *outline).members) check_wording(member.heuristic, *outline);
  check_use(parse_model(input, *task()->domain));
}

}  // namespace gander::fuzz
