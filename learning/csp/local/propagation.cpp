#include "learning/csp/local/propagation.hpp"

#include <algorithm>

namespace gander::csp {
namespace {

constexpr size_t kMaxTrials = 2000;
constexpr size_t kMaxCountedValues = 4000;

std::optional<Choice> choice_of(std::span<const int64_t> domain, int64_t value) {
  // Most domains have no gaps.
  const uint64_t guess = static_cast<uint64_t>(value) - static_cast<uint64_t>(domain.front());
  if (guess < domain.size() && domain[guess] == value) return guess;
  const auto place = std::ranges::lower_bound(domain, value);
  return place != domain.end() && *place == value ? std::optional<Choice>(place - domain.begin())
                                                  : std::nullopt;
}

}  // namespace

Propagation::Propagation(const Problem& problem)
    : Domains(problem), problem_(problem), supports_(all_words()), trial_(problem.variable_count()) {}

std::optional<uint32_t> Propagation::revise_next(Turn& turn) {
  const uint32_t index = next_waiting();
  // Only these two rules can strike out more when they see their own changes.
  const Kind kind = problem_.constraint(index).kind;
  const bool may_wake_itself = kind == Kind::linear || kind == Kind::all_different;
  if (may_wake_itself) stop_waiting();
  const bool can_hold = revise(index);
  if (!may_wake_itself) stop_waiting();
  turn.spend(1 + problem_.scope(index).size() / 2 + std::exchange(work_, 0) + take_work());
  return can_hold ? std::nullopt : std::optional(index);
}

bool Propagation::revise(uint32_t constraint) {
  switch (problem_.constraint(constraint).kind) {
    case Kind::clause:
      return revise_clause(constraint);
    case Kind::equal:
    case Kind::not_equal:
    case Kind::binary_table:
      return revise_pair(constraint, 0) && revise_pair(constraint, 1);
    case Kind::table:
      return problem_.table(constraint).lists_allowed ? revise_table(constraint)
                                                      : revise_by_trial(constraint);
    case Kind::linear:
      return problem_.linear(constraint).condition.is_negated ? revise_by_trial(constraint)
                                                              : revise_linear(constraint);
    case Kind::all_different:
      return revise_all_different(constraint);
    case Kind::intension:
      break;
  }
  return revise_by_trial(constraint);
}

bool Propagation::revise_clause(uint32_t constraint) {
  const auto scope = problem_.scope(constraint);
  const auto signs = problem_.signs(constraint);
  std::optional<size_t> open;
  for (size_t i = 0; i < scope.size(); ++i) {
    if (!has(scope[i], signs[i])) continue;
    if (open) return true;
    open = i;
  }
  return open && fix(scope[*open], signs[*open]);
}

bool Propagation::revise_pair(uint32_t constraint, size_t side) {
  const Variable variable = problem_.scope(constraint)[side];
  const Variable other = problem_.scope(constraint)[1 - side];
  const Kind kind = problem_.constraint(constraint).kind;
  if (kind == Kind::not_equal) return size(other) > 1 || remove(variable, lowest(other));
  for (uint32_t word = 0; word < word_count(variable); ++word) {
    uint64_t allowed = 0;
    if (kind == Kind::equal) {
      allowed = words(other)[word];
    } else if (words(variable)[word] != 0) {
      const BitMatrix& matrix = problem_.binary_table(constraint).from[1 - side];
      for_each(other, [&](Choice choice) { allowed |= matrix.row(choice)[word]; });
      work_ += size(other) / 8;
    }
    ++work_;
    if (!keep(variable, word, allowed)) return false;
  }
  return true;
}

void Propagation::clear_supports(std::span<const Variable> scope) {
  for (const Variable variable : scope)
    std::fill_n(&supports_[first_word(variable)], word_count(variable), 0);
}

void Propagation::support(Variable variable, Choice choice) {
  if (choice == kAnyChoice) {
    std::fill_n(&supports_[first_word(variable)], word_count(variable), ~uint64_t{0});
  } else {
    supports_[first_word(variable) + choice / 64] |= uint64_t{1} << (choice % 64);
  }
}

bool Propagation::keep_supported(std::span<const Variable> scope) {
  for (const Variable variable : scope) {
    for (uint32_t word = 0; word < word_count(variable); ++word) {
      if (!keep(variable, word, supports_[first_word(variable) + word])) return false;
    }
  }
  return true;
}

bool Propagation::revise_table(uint32_t constraint) {
  const auto scope = problem_.scope(constraint);
  const auto& tuples = problem_.table(constraint).tuples;
  const auto is_left = [&](Variable variable, Choice cell) {
    return cell == kAnyChoice || has(variable, cell);
  };
  clear_supports(scope);
  for (size_t start = 0; start < tuples.size(); start += scope.size()) {
    if (!std::equal(scope.begin(), scope.end(), &tuples[start], is_left)) continue;
    for (size_t i = 0; i < scope.size(); ++i) support(scope[i], tuples[start + i]);
  }
  work_ += tuples.size() / 8;
  return keep_supported(scope);
}

// Each term must leave room for the least and the most that the others can add.
bool Propagation::revise_linear(uint32_t constraint) {
  const auto scope = problem_.scope(constraint);
  const Linear& linear = problem_.linear(constraint);
  int64_t least = 0;
  int64_t most = 0;
  ranges_.clear();
  for (size_t i = 0; i < scope.size(); ++i) {
    const auto domain = problem_.domain(scope[i]);
    const int64_t first = linear.coefficients[i] * domain[lowest(scope[i])];
    const int64_t last = linear.coefficients[i] * domain[highest(scope[i])];
    ranges_.emplace_back(std::min(first, last), std::max(first, last));
    least += ranges_.back().first;
    most += ranges_.back().second;
  }
  const int64_t low = linear.condition.low;
  const int64_t high = linear.condition.high;
  if (least > high || most < low) return false;
  for (size_t i = 0; i < scope.size(); ++i) {
    const int64_t others_least = least - ranges_[i].first;
    const int64_t others_most = most - ranges_[i].second;
    if (others_least + ranges_[i].second <= high && others_most + ranges_[i].first >= low) continue;
    const int64_t factor = linear.coefficients[i];
    const auto is_too_low = [&](int64_t value) { return others_most + factor * value < low; };
    const auto is_too_high = [&](int64_t value) { return others_least + factor * value > high; };
    const auto domain = problem_.domain(scope[i]);
    const auto first = std::ranges::partition_point(
        domain, [&](int64_t value) { return factor > 0 ? is_too_low(value) : is_too_high(value); });
    const auto end = std::ranges::partition_point(
        domain, [&](int64_t value) { return factor > 0 ? !is_too_high(value) : !is_too_low(value); });
    if (!keep_range(scope[i], first - domain.begin(), end - domain.begin())) return false;
  }
  return true;
}

bool Propagation::revise_all_different(uint32_t constraint) {
  const auto scope = problem_.scope(constraint);
  const auto exceptions = problem_.exceptions(constraint);
  takers_.clear();
  for (const Variable variable : scope) {
    if (size(variable) > 1) continue;
    const int64_t value = problem_.domain(variable)[lowest(variable)];
    if (!std::ranges::binary_search(exceptions, value)) takers_.emplace_back(value, variable);
  }
  const auto value_of = [](const auto& taker) { return taker.first; };
  std::ranges::sort(takers_);
  if (std::ranges::adjacent_find(takers_, {}, value_of) != takers_.end()) return false;
  size_t open_values = 0;
  bool has_news = false;
  for (const Variable variable : scope) {
    if (size(variable) == 1) continue;
    for (const auto& [value, taker] : takers_) {
      const auto choice = choice_of(problem_.domain(variable), value);
      if (choice && !remove(variable, *choice)) return false;
    }
    work_ += takers_.size() / 3;
    open_values += size(variable);
    has_news = has_news || size(variable) == 1;
  }
  if (has_news || !exceptions.empty() || open_values > kMaxCountedValues) return true;

  // With too few values left it fails. With just enough, a value that only one variable can take goes to it.
  const size_t open_variables = scope.size() - takers_.size();
  takers_.clear();
  for (const Variable variable : scope) {
    if (size(variable) == 1) continue;
    for_each(variable,
             [&](Choice choice) { takers_.emplace_back(problem_.domain(variable)[choice], variable); });
  }
  work_ += 2 * open_values;
  std::ranges::sort(takers_, {}, value_of);
  const auto starts_run = [&](size_t i) {
    return i == 0 || i == takers_.size() || takers_[i].first != takers_[i - 1].first;
  };
  size_t distinct = 0;
  for (size_t i = 0; i < takers_.size(); ++i) distinct += starts_run(i);
  if (distinct != open_variables) return distinct > open_variables;
  for (size_t i = 0; i < takers_.size(); ++i) {
    const auto [value, variable] = takers_[i];
    if (starts_run(i) && starts_run(i + 1) && !fix(variable, *choice_of(problem_.domain(variable), value)))
      return false;
  }
  return true;
}

// Tries every combination that is left, once there are few or they differ in one variable only.
bool Propagation::revise_by_trial(uint32_t constraint) {
  const auto scope = problem_.scope(constraint);
  size_t trials = 1;
  for (const Variable variable : scope) {
    const bool is_first_open = trials == 1;
    trials *= size(variable);
    if (trials > kMaxTrials && !is_first_open && size(variable) > 1) return true;
  }
  options_.clear();
  for (const Variable variable : scope) {
    for_each(variable, [&](Choice choice) { options_.add(choice); });
    options_.end_row();
    trial_[variable] = lowest(variable);
  }
  places_.assign(scope.size(), 0);
  clear_supports(scope);
  for (size_t trial = 0; trial < trials; ++trial) {
    if (holds(problem_, constraint, trial_)) {
      for (const Variable variable : scope) support(variable, trial_[variable]);
    }
    for (size_t i = 0; i < scope.size(); ++i) {
      if (++places_[i] == options_[i].size()) places_[i] = 0;
      trial_[scope[i]] = options_[i][places_[i]];
      if (places_[i] != 0) break;
    }
  }
  const bool is_table = problem_.constraint(constraint).kind == Kind::table;
  work_ += trials * (2 + scope.size() + (is_table ? problem_.table(constraint).tuples.size() / 16 : 0));
  return keep_supported(scope);
}

}  // namespace gander::csp
