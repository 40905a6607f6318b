#include "learning/csp/policy/distributions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "base/error.hpp"
#include "learning/csp/problem/builder.hpp"
#include "learning/csp/problem/graph_problems.hpp"
#include "learning/graph/colouring.hpp"
#include "learning/graph/generators.hpp"

namespace gander::csp {
namespace {

using learning::EdgeList;

double between(double low, double high, Random& random) {
  return low + (high - low) * random.uniform();
}

Problem formula_of_density(uint32_t variables, uint32_t length, double low, double high, Random& random) {
  return random_formula(variables, std::ceil(variables * between(low, high, random)), length, random);
}

Problem three_sat(uint32_t variables, Random& random) {
  return formula_of_density(variables, 3, 4, 5, random);
}

Problem max_sat(uint32_t variables, Random& random) {
  return random.chance(0.5) ? formula_of_density(variables, 3, 5, 8, random)
                            : formula_of_density(variables, 4, 10, 16, random);
}

// The paper's, and longer clauses too.
Problem mixed_max_sat(uint32_t variables, Random& random) {
  return random.chance(0.4) ? formula_of_density(variables, 5, 21, 32, random) : max_sat(variables, random);
}

EdgeList graph_of_degree(uint32_t vertices, double degree, Random& random) {
  return learning::erdos_renyi(vertices, std::min(1.0, degree / vertices), random);
}

Problem max_cut(uint32_t vertices, Random& random) {
  return cut_problem(graph_of_degree(vertices, between(5, 30, random), random));
}

// Sparser and denser than the paper's, and with hubs.
Problem mixed_max_cut(uint32_t vertices, Random& random) {
  if (random.chance(0.4))
    return cut_problem(learning::barabasi_albert(vertices, random.between(3, 8), random));
  return cut_problem(graph_of_degree(vertices, 4 * std::pow(12.5, random.uniform()), random));
}

Problem colouring(uint32_t vertices, Random& random) {
  const uint32_t family = random.below(3);
  const EdgeList graph =
      family == 0 ? graph_of_degree(vertices, between(5, 15, random), random)
      : family == 1
          ? learning::barabasi_albert(vertices, random.between(2, 10), random)
          : learning::geometric(vertices, between(0.15, 0.3, random) * std::sqrt(50.0 / vertices), random);
  // One colour fewer than comes for free leaves something to learn.
  const uint32_t plenty = learning::colour_count(largest_first_colouring(graph));
  return colouring_problem(graph, std::clamp(plenty - 1, 3U, 10U));
}

// Just below the threshold of satisfiability, with no planted solution.
Problem model_rb(uint32_t variables, Random& random) {
  const int values = random.between(6, 12);
  const auto fewest = static_cast<int>(std::ceil(variables * std::log2(values)));
  const int constraints = random.between(fewest, 2 * fewest);
  const double tightness = 0.9 * (1 - std::pow(values, -static_cast<double>(variables) / constraints));
  ProblemBuilder builder;
  builder.add_variables(variables, static_cast<size_t>(values));
  std::vector<Cell> forbidden;
  for (int constraint = 0; constraint < constraints; ++constraint) {
    const Variable first = random.below(variables);
    const std::array<Variable, 2> scope{first, (first + 1 + random.below(variables - 1)) % variables};
    forbidden.clear();
    for (int pair = 0; pair < values * values; ++pair) {
      if (random.chance(tightness)) forbidden.insert(forbidden.end(), {pair / values, pair % values});
    }
    if (forbidden.empty()) forbidden = {random.below(values), random.below(values)};
    builder.add_table(scope, forbidden, false);
  }
  return std::move(builder).build();
}

constexpr std::array<Distribution, 7> kDistributions{{{"3sat", 100, three_sat, 0.08, 0.3, 0.98},
                                                      {"maxsat", 100, max_sat, 0.15, 0.02, 0.97},
                                                      {"maxsat-mixed", 100, mixed_max_sat, 0.15, 0.02, 0.97},
                                                      {"maxcut", 100, max_cut, 0.3, 0.02, 0.95},
                                                      {"maxcut-mixed", 100, mixed_max_cut, 0.3, 0.02, 0.95},
                                                      {"color", 50, colouring, 0.1, 0.2, 0.98, 50},
                                                      {"rb", 30, model_rb, 0.1, 0.2, 0.98}}};

}  // namespace

std::vector<std::string> distribution_names() {
  std::vector<std::string> names;
  names.reserve(kDistributions.size());
  for (const Distribution& distribution : kDistributions) names.emplace_back(distribution.name);
  return names;
}

const Distribution& distribution_named(std::string_view name) {
  const auto* const found = std::ranges::find(kDistributions, name, &Distribution::name);
  if (found != kDistributions.end()) return *found;
  throw Error(ExitCode::bad_usage, fmt::format("there is no distribution {}. There are: {}", name,
                                               fmt::join(distribution_names(), ", ")));
}

std::string_view nearest_distribution(const Problem& problem) {
  const auto are_all = [&](const auto& test) {
    return std::ranges::all_of(problem.constraints(), test, &Constraint::kind);
  };
  if (are_all([](Kind kind) { return kind == Kind::clause; })) {
    size_t literals = 0;
    for (size_t clause = 0; clause < problem.constraint_count(); ++clause)
      literals += problem.scope(clause).size();
    // The two distributions meet at five clauses of three literals for each variable.
    return literals <= 15 * problem.variable_count() ? "3sat" : "maxsat";
  }
  if (!are_all([](Kind kind) { return kind == Kind::equal || kind == Kind::not_equal; })) return "rb";
  return problem.value_count() <= 2 * problem.variable_count() ? "maxcut" : "color";
}

Problem random_formula(uint32_t variables, size_t clauses, size_t length, Random& random) {
  if (length > variables)
    throw Error(ExitCode::bad_usage, "a clause cannot be longer than the number of variables");
  if (clauses > kMaxProblemSize / 2 / length)
    throw Error(ExitCode::unsupported, "that formula would be too large");
  ProblemBuilder builder;
  builder.add_variables(variables, 2);
  std::vector<Variable> order(variables);
  std::iota(order.begin(), order.end(), 0);
  std::vector<Literal> literals(length);
  for (size_t clause = 0; clause < clauses; ++clause) {
    for (size_t place = 0; place < length; ++place) {
      std::swap(order[place], order[place + random.below(variables - place)]);
      literals[place] = {order[place], random.chance(0.5)};
    }
    builder.add_clause(literals);
  }
  return std::move(builder).build();
}

}  // namespace gander::csp
