#include "learning/csp/policy/value_graph.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "base/error.hpp"
#include "learning/csp/problem/search.hpp"

namespace gander::csp {
namespace {

void check_size(const Problem& problem, size_t runs) {
  if (values_in_scopes(problem) <= kMaxGraphEdges / runs &&
      problem.value_count() + problem.constraint_count() <= kMaxGraphNodes / runs)
    return;
  throw Error(ExitCode::unsupported,
              fmt::format("the problem is too large for a learned policy, which takes at most {} values and "
                          "constraints, with {} edges between them",
                          kMaxGraphNodes, kMaxGraphEdges));
}

}  // namespace

ValueGraph::ValueGraph(const Problem& problem, size_t runs) : problem_(&problem), evaluator_(problem) {
  check_size(problem, runs);
  scores_.resize(runs);
  choices_.resize(runs * problem.variable_count());
  join_values_to_variables();
  join_constraints_to_values();
  weigh_edges();
  is_violated_.resize(to_constraints_.size());
  is_stale_.resize(to_constraints_.size());
  for (uint32_t node = 0; node < to_constraints_.size(); ++node) relabel(node);
}

void ValueGraph::join_values_to_variables() {
  for (size_t run = 0; run < runs(); ++run) {
    to_runs_.add_receiver_of_range(chosen_.size(), problem_->value_count());
    for (Variable variable = 0; variable < problem_->variable_count(); ++variable) {
      const uint32_t first = chosen_.size();
      for (Choice choice = 0; choice < problem_->domain_size(variable); ++choice) {
        chosen_.push_back(choice == 0 ? 1 : 0);
        from_variables_.add_receiver_of(to_variables_.size());
      }
      to_variables_.add_receiver_of_range(first, problem_->domain_size(variable));
    }
  }
}

void ValueGraph::join_constraints_to_values() {
  std::vector<uint32_t>& starts = to_values_.starts;
  starts.assign(value_count() + 1, 0);
  for (size_t run = 0; run < runs(); ++run) {
    for (size_t constraint = 0; constraint < problem_->constraint_count(); ++constraint) {
      for (const Variable variable : problem_->scope(constraint)) {
        const uint32_t first = run * problem_->value_count() + problem_->first_value(variable);
        for (uint32_t value = first; value < first + problem_->domain_size(variable); ++value) {
          to_constraints_.add(2 * value);
          ++starts[value + 1];
        }
      }
      violations_.resize(
          std::max(violations_.size(), to_constraints_.senders.size() - to_constraints_.starts.back()));
      to_constraints_.end_receiver();
    }
  }
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<uint32_t> next = starts;
  to_values_.senders.resize(starts.back());
  mirrors_.resize(starts.back());
  for (uint32_t node = 0; node < to_constraints_.size(); ++node) {
    for (uint32_t edge = to_constraints_.starts[node]; edge < to_constraints_.starts[node + 1]; ++edge) {
      mirrors_[edge] = next[to_constraints_.senders[edge] / 2]++;
      to_values_.senders[mirrors_[edge]] = 2 * node;
    }
  }
}

void ValueGraph::weigh_edges() {
  const auto constraints = problem_->constraints();
  if (constraints.empty()) return;
  const auto [lightest, heaviest] = std::ranges::minmax(constraints, {}, &Constraint::weight);
  hard_weight_ = std::max(1.0, 2 * static_cast<double>(heaviest.weight));
  const auto weight_of = [&](const Constraint& constraint) {
    return constraint.is_hard() ? hard_weight_ : static_cast<double>(constraint.weight);
  };
  double total = 0;
  for (const Constraint& constraint : constraints) total += weight_of(constraint);
  if (total > 0) mean_weight_ = total / static_cast<double>(constraints.size());
  if (lightest.weight == heaviest.weight) return;
  for (const uint32_t sender : to_values_.senders) {
    to_values_.weights.push_back(weight_of(constraints[sender / 2 % constraints.size()]) / mean_weight_);
  }
}

void ValueGraph::assign(std::span<const Choice> choices) {
  for (size_t variable = 0; variable < choices_.size(); ++variable) {
    if (choices[variable] == choices_[variable]) continue;
    const uint32_t first = to_variables_.starts[variable];
    chosen_[first + choices_[variable]] = 0;
    choices_[variable] = choices[variable];
    chosen_[first + choices_[variable]] = 1;
    for (uint32_t edge = to_values_.starts[first]; edge < to_values_.starts[first + 1]; ++edge) {
      const uint32_t node = to_values_.senders[edge] / 2;
      if (is_stale_[node] == 0) stale_.push_back(node);
      is_stale_[node] = 1;
    }
  }
  for (const uint32_t node : stale_) {
    relabel(node);
    is_stale_[node] = 0;
  }
  stale_.clear();
}

void ValueGraph::relabel(uint32_t node) {
  const auto count = static_cast<uint32_t>(problem_->constraint_count());
  const uint32_t run = node / count;
  const uint32_t first = to_constraints_.starts[node];
  const std::span after(violations_.data(), to_constraints_.starts[node + 1] - first);
  const uint8_t is_violated = evaluator_.evaluate(node % count, assignment(run), after) != 0 ? 1 : 0;
  for (uint32_t edge = 0; edge < after.size(); ++edge) {
    const uint32_t label = after[edge] == 0 ? 1 : 0;
    uint32_t& sender = to_constraints_.senders[first + edge];
    sender = (sender & ~1U) | label;
    to_values_.senders[mirrors_[first + edge]] = 2 * node + label;
  }

  const int change = is_violated - is_violated_[node];
  is_violated_[node] = is_violated;
  const Constraint& constraint = problem_->constraint(node % count);
  scores_[run].violated += change;
  if (constraint.is_hard()) {
    scores_[run].hard_violated += change;
  } else {
    scores_[run].cost += change * constraint.weight;
  }
}

float ValueGraph::penalty(size_t run) const {
  const Score& now = scores_[run];
  return static_cast<float>(
      (static_cast<double>(now.hard_violated) * hard_weight_ + static_cast<double>(now.cost)) / mean_weight_);
}

std::vector<float> ValueGraph::move_costs(std::span<const float> factors) const {
  std::vector<float> costs(value_count());
  for (size_t value = 0; value < costs.size(); ++value) {
    for (uint32_t edge = to_values_.starts[value]; edge < to_values_.starts[value + 1]; ++edge) {
      const uint32_t sender = to_values_.senders[edge];
      const float change = factors[sender / 2] *
                           static_cast<float>(1 - static_cast<int>(sender % 2) - is_violated_[sender / 2]);
      costs[value] += to_values_.weights.empty() ? change : change * to_values_.weights[edge];
    }
  }
  return costs;
}

}  // namespace gander::csp
