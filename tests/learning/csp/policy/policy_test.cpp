#include <doctest/doctest.h>

#include <array>
#include <map>

#include "base/error.hpp"
#include "learning/csp/policy/generated_text.hpp"
#include "learning/csp/policy/policy_file.hpp"
#include "learning/csp/policy/search.hpp"
#include "learning/csp/policy/training.hpp"
#include "learning/csp/policy/value_colours.hpp"
#include "learning/csp/problem/builder.hpp"
#include "learning/csp/read/instance.hpp"
#include "learning/wl/rounds.hpp"
#include "tests/learning/csp/random_problems.hpp"
#include "tests/support/sandbox.hpp"

namespace gander::csp {
namespace {

using doctest::Approx;
using learning::Adjacency;
using learning::Colour;

Problem random_problem(int seed) {
  using enum RandomProblem::Family;
  return RandomProblem(seed, std::array{mixed, clauses, mixed, cut, mixed, pairs, mixed, wide}[seed % 8],
                       seed % 3 / 2.0)
      .problem();
}

// Changes about a third of the variables.
void shake(ValueGraph& graph, Random& random) {
  Assignment choices(graph.choices().begin(), graph.choices().end());
  for (size_t variable = 0; variable < choices.size(); ++variable) {
    if (random.chance(0.4))
      choices[variable] =
          random.below(graph.problem().domain_size(variable % graph.problem().variable_count()));
  }
  graph.assign(choices);
}

std::vector<uint32_t> senders_to(const Adjacency& adjacency, size_t receiver) {
  return {adjacency.senders.begin() + adjacency.starts[receiver],
          adjacency.senders.begin() + adjacency.starts[receiver + 1]};
}

void check_labels(const ValueGraph& graph, size_t run) {
  const Problem& problem = graph.problem();
  const Assignment now(graph.assignment(run).begin(), graph.assignment(run).end());
  REQUIRE(graph.score(run) == score_of(problem, now));
  std::map<uint32_t, std::vector<uint32_t>> at_values;
  for (size_t constraint = 0; constraint < problem.constraint_count(); ++constraint) {
    const size_t node = run * problem.constraint_count() + constraint;
    std::vector<uint32_t> expected;
    for (const Variable variable : problem.scope(constraint)) {
      Assignment moved = now;
      for (moved[variable] = 0; moved[variable] < problem.domain_size(variable); ++moved[variable]) {
        const uint32_t value = run * problem.value_count() + problem.first_value(variable) + moved[variable];
        const uint32_t label = holds(problem, constraint, moved) ? 1 : 0;
        expected.push_back(2 * value + label);
        at_values[value].push_back(2 * node + label);
        REQUIRE(graph.chosen()[value] == (moved == now ? 1 : 0));
      }
    }
    REQUIRE(senders_to(graph.to_constraints(), node) == expected);
  }
  for (const auto& [value, expected] : at_values) REQUIRE(senders_to(graph.to_values(), value) == expected);
}

TEST_CASE("the labels of a value graph follow their definition, for every kind of constraint") {
  Random random(1);
  std::map<Kind, int> kinds;
  for (int trial = 0; trial < 150; ++trial) {
    const Problem problem = random_problem(trial);
    for (const Constraint& constraint : problem.constraints()) ++kinds[constraint.kind];
    ValueGraph graph(problem, 2);
    for (int step = 0; step < 4; ++step, shake(graph, random)) {
      check_labels(graph, 0);
      check_labels(graph, 1);
    }
  }
  CHECK(kinds.size() == 8);
}

TEST_CASE("a move's cost is the change in the penalty") {
  Random random(2);
  for (int trial = 0; trial < 50; ++trial) {
    const Problem problem = random_problem(trial);
    ValueGraph graph(problem);
    shake(graph, random);
    const std::vector<float> costs = graph.move_costs(std::vector<float>(problem.constraint_count(), 2));
    const float before = graph.penalty(0);
    Assignment moved(graph.choices().begin(), graph.choices().end());
    const Variable variable = random.below(moved.size());
    moved[variable] = random.below(problem.domain_size(variable));
    graph.assign(moved);
    CHECK(costs[problem.first_value(variable) + moved[variable]] ==
          Approx(2 * (graph.penalty(0) - before)).epsilon(1e-4));
  }
}

TEST_CASE("numbered colours tell values apart exactly as WL refinement does") {
  Random random(3);
  std::map<uint32_t, Colour> colour_of;
  std::map<Colour, uint32_t> number_of;
  for (int trial = 0; trial < 150; ++trial) {
    const Problem problem = random_problem(trial);
    ValueGraph graph(problem);
    shake(graph, random);
    std::vector<Colour> values;
    for (const float label : graph.chosen()) values.push_back(learning::colour_of_label(label != 0 ? 1 : 0));
    std::vector<Colour> constraints(problem.constraint_count(), learning::colour_of_label(2));
    refine_round(graph.to_constraints(), 2, constraints, values, false, constraints);
    refine_round(graph.to_values(), 2, values, constraints, false, values);
    ValueColours numbered;
    numbered.refine(graph);
    for (size_t value = 0; value < values.size(); ++value) {
      const uint32_t number = numbered.colours()[values.size() + value];
      REQUIRE(colour_of.try_emplace(number, values[value]).first->second == values[value]);
      REQUIRE(number_of.try_emplace(values[value], number).first->second == number);
    }
  }
  CHECK(number_of.size() > 50);
}

TEST_CASE("rewards pay for a new best, and the quality reward for any gain") {
  CHECK(reward_for(Reward::improvement, 12, 4, 3) == 1);
  CHECK(reward_for(Reward::geometric, 12, 4, 3) == 3);
  CHECK(reward_for(Reward::quality, 12, 4, 3) == 9);
  CHECK(reward_for(Reward::improvement, 12, 4, 14) == 0);
  CHECK(reward_for(Reward::geometric, 12, 4, 14) == 0);
  CHECK(reward_for(Reward::quality, 12, 4, 14) == -2);
}

TEST_CASE("generated problems are read back as they were, and known for what they are") {
  Random random(4);
  for (const std::string& name : distribution_names()) {
    CAPTURE(name);
    const Problem problem = distribution_named(name).generate(24, random);
    CHECK(name.starts_with(nearest_distribution(problem)));
    const Problem read =
        parse_instance(
            generated_text(problem), name,
            {.colours = name == "color" || name.starts_with("maxcut") ? problem.domain_size(0) : 0})
            .problem;
    ValueGraph graph(problem);
    for (int trial = 0; trial < 5; ++trial, shake(graph, random)) {
      CHECK(score_of(read, graph.choices()).violated == graph.score(0).violated);
    }
  }
}

// Two steps with made-up slopes, and the loss that has those.
double play(const Policy& policy, const Problem& problem, std::span<float> gradient) {
  Random random(5);
  const auto actor = policy.make_actor({.trains = !gradient.empty()});
  ValueGraph graph(problem, 2);
  actor->start(graph, {});
  double loss = 0;
  const auto weigh = [&](std::span<const float> outputs, learning::rl::Series& slopes) {
    slopes.emplace_back();
    for (const float output : outputs) loss += output * slopes.back().emplace_back(random.uniform() - 0.3);
  };
  learning::rl::Series of_scores;
  learning::rl::Series of_estimates;
  for (int step = 0; step < 2; ++step) {
    shake(graph, random);
    weigh(actor->score(graph), of_scores);
    weigh(actor->estimate(graph, std::vector<float>{1, 2, 3, 4, 0, -1, 2, 1}), of_estimates);
  }
  if (!gradient.empty()) actor->backward(of_scores, of_estimates, gradient);
  return loss;
}

std::vector<PolicyShape> trainable_shapes() {
  std::vector<PolicyShape> shapes{{.is_network = false}};
  if (learning::is_built_with_libtorch()) shapes.push_back({.width = 16});
  return shapes;
}

TEST_CASE("a policy's gradient is the slope of its scores and estimates") {
  Random random(6);
  const Problem problem = random_formula(6, 14, 3, random);
  for (const PolicyShape& shape : trainable_shapes()) {
    const auto policy = make_policy(shape, 1);
    learning::Parameters& parameters = policy->parameters();
    std::vector<float> gradient(parameters.values().size());
    play(*policy, problem, gradient);
    for (const auto& [name, place] : parameters.named()) {
      const auto first = gradient.begin() + place.offset;
      const size_t steepest =
          std::max_element(first, first + place.size(),
                           [](float one, float other) { return std::abs(one) < std::abs(other); }) -
          gradient.begin();
      const float weight = parameters.values()[steepest];
      const auto loss_at = [&](float value) {
        parameters.edit()[steepest] = value;
        return play(*policy, problem, {});
      };
      INFO(name);
      CHECK(gradient[steepest] ==
            Approx((loss_at(weight + 0.001F) - loss_at(weight - 0.001F)) / 0.002).epsilon(0.05).scale(0.05));
      parameters.edit()[steepest] = weight;
    }
  }
}

TEST_CASE("every variant of training learns to satisfy clauses") {
  const TrainingSet set = generated_set(distribution_named("3sat"), {12, 14, 60}, 4);
  const auto error_after = [&](const PolicyShape& shape, const EpisodeOptions& episode, uint64_t updates) {
    const auto policy = make_policy(shape, 0);
    train_policy(*policy, set, {.episode = episode, .rollouts = 4, .warm_up = 3, .validation_steps = 1},
                 {.updates = updates, .rate = shape.is_network ? 0.01 : 0.05, .validate_every = updates});
    return validate_policy(*policy, set.validation, 30).error;
  };
  const PolicyShape linear{.is_network = false};
  const double untrained = validate_policy(*make_policy(linear, 0), set.validation, 30).error;
  for (const EpisodeOptions& episode :
       std::vector<EpisodeOptions>{{.steps = 4, .baseline = Baseline::none, .normalises = false},
                                   {.steps = 4, .reward = Reward::geometric},
                                   {.steps = 4, .entropy = 0.002},
                                   {.steps = 4, .reward = Reward::quality},
                                   {.steps = 4, .baseline = Baseline::critic, .lambda = 0.7},
                                   {.steps = 4, .local_credit = 20, .temperature = 0.1, .pressure = 0.2}}) {
    CHECK(error_after(linear, episode, 100) < 0.75 * untrained);
  }
  CHECK(error_after({.is_network = false, .moves_one_variable = true}, {.steps = 4, .local_credit = 20}, 50) <
        0.6 * untrained);
  if (learning::is_built_with_libtorch())
    CHECK(error_after({}, {.steps = 4, .local_credit = 20}, 80) < 0.6 * untrained);
}

TEST_CASE("the usual training learns to colour, although all colours are alike") {
  const Distribution& distribution = distribution_named("color");
  const TrainingSet set = generated_set(distribution, {16, 16, 30}, 4);
  PolicyTraining options = usual_training(distribution);
  options.episode.steps = options.warm_up = 5;
  options.validation_steps = 30;
  const auto policy = make_wl_policy({.is_network = false});
  const double untrained = validate_policy(*policy, set.validation, 30).error;
  CHECK(train_policy(*policy, set, options, {.updates = 150, .rate = 0.03, .validate_every = 150})
            .back()
            .validation.error < 0.6 * untrained);
}

TEST_CASE("an interrupted training ends with the weights of an unbroken one") {
  const test::Sandbox sandbox;
  const Distribution& distribution = distribution_named("3sat");
  const TrainingSet set = generated_set(distribution, {12, 16, 16}, 1);
  PolicyTraining options = usual_training(distribution);
  options.episode.steps = options.warm_up = options.validation_steps = 3;
  const auto weights_after = [&](bool is_interrupted) {
    StopSignal stop;
    const auto policy = make_wl_policy({.is_network = false});
    train_policy(
        *policy, set, options,
        {.updates = 12, .rate = 0.05, .validate_every = 4, .checkpoint = sandbox.path("checkpoint")},
        [&](const learning::CurvePoint& /*point*/) { stop.requested = is_interrupted; }, stop);
    CHECK(sandbox.has("checkpoint") == is_interrupted);
    return policy->parameters().values();
  };
  const std::vector<float> unbroken = weights_after(false);
  CHECK(weights_after(true) != unbroken);
  CHECK(weights_after(false) == unbroken);
}

TEST_CASE("a walk goes on from a position as if it had never stopped") {
  Random random(7);
  const Problem problem = random_formula(20, 90, 3, random);
  const auto policy = make_policy({}, 2);
  const auto actor = policy->make_actor();
  Walk walk(problem, 1, policy->shape(), *actor);
  walk.start_at_random(random);
  walk.step(random);
  const Walk::Position position = walk.position();
  const std::vector<float> expected = walk.step(random).probabilities;
  Walk copies(problem, 2, policy->shape(), *actor);
  copies.start_at(position);
  const std::vector<float>& found = copies.step(random).probabilities;
  for (size_t value = 0; value < found.size(); ++value)
    CHECK(found[value] == Approx(expected[value % expected.size()]));
}

TEST_CASE("a search keeps to its steps, stops at a solution and survives problems with nothing to decide") {
  const auto policy = make_policy({}, 3);
  const auto steps_on = [&](const Problem& problem) {
    Incumbent incumbent(problem);
    const uint64_t steps = search_with_policy(*policy, problem, {.steps = 20, .runs = 3}, incumbent);
    CHECK(incumbent.has_assignment());
    return steps;
  };
  Random random(8);
  CHECK(steps_on(random_formula(10, 200, 3, random)) == 60);
  CHECK(steps_on(random_formula(10, 3, 3, random)) < 20);
  CHECK(steps_on(random_formula(10, 0, 3, random)) == 0);
  CHECK(steps_on(Problem()) == 0);
}

TEST_CASE("a stored policy has the same shape and weights, and a damaged one is refused") {
  for (const PolicyShape& shape : {PolicyShape{.is_network = false, .moves_one_variable = true},
                                   PolicyShape{.width = 5, .aggregation = learning::Reduce::max}}) {
    const auto policy = make_policy(shape, 9);
    policy->parameters().edit()[3] = 0.1F;
    std::string text = policy_to_text(*policy, "", {});
    const auto read = parse_policy(text, "model");
    CHECK(read->shape() == shape);
    CHECK(read->parameters().values() == policy->parameters().values());
    text[text.size() / 2] ^= 1;
    CHECK_THROWS_AS(parse_policy(text, "model"), Error);
  }
}

}  // namespace
}  // namespace gander::csp
