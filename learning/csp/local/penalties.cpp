#include "learning/csp/local/penalties.hpp"

#include <algorithm>
#include <bit>

namespace gander::csp {

Penalties::Penalties(const Problem& problem, Position start)
    : problem_(problem),
      position_(std::move(start)),
      evaluator_(problem),
      states_(problem.constraint_count()),
      weights_(problem.constraint_count()),
      violated_(problem.constraint_count()),
      penalties_(problem.value_count()) {
  for (uint32_t index = 0; index < states_.size(); ++index) set_up(index);
  link_variables();
}

void Penalties::set_up(uint32_t index) {
  const Constraint& constraint = problem_.constraint(index);
  const auto scope = problem_.scope(index);
  if (scope.empty()) return tally_.add(constraint, 1);
  State& state = states_[index];
  state.is_wide = WideConstraint::suits(problem_, index);
  if (state.is_wide) {
    state.place = wide_.size();
    return mark(index, wide_.emplace_back(problem_, index, position_.assignment()).is_violated());
  }
  for (const Variable variable : scope) state.size += problem_.domain_size(variable);
  scratch_.resize(std::max<size_t>(scratch_.size(), state.size));
  mark(index, evaluator_.evaluate(index, position_.assignment(), scratch_) > 0);
  if (!is_pair(constraint.kind)) {
    state.place = cache_.size();
    cache_.insert(cache_.end(), scratch_.begin(), scratch_.begin() + state.size);
  }
}

void Penalties::link_variables() {
  const auto add_links = [&](const auto& add) {
    for (uint32_t index = 0; index < states_.size(); ++index) {
      if (states_[index].is_wide) continue;
      const auto scope = problem_.scope(index);
      for (size_t i = 0; i < scope.size(); ++i) {
        add(scope[i],
            Link{index, scope[i == 0 ? scope.size() - 1 : 0], problem_.constraint(index).kind, i != 0});
      }
    }
  };
  const auto add_wide_links = [&](const auto& add) {
    for (uint32_t wide = 0; wide < wide_.size(); ++wide) {
      const auto scope = problem_.scope(wide_[wide].constraint());
      for (uint32_t place = 0; place < scope.size(); ++place) add(scope[place], WideLink{wide, place});
    }
  };
  links_ = {problem_.variable_count(), add_links};
  wide_links_ = {problem_.variable_count(), add_wide_links};
}

inline void Penalties::mark(uint32_t index, bool is_violated) {
  if (std::exchange(states_[index].is_violated, is_violated) == is_violated) return;
  tally_.add(problem_.constraint(index), is_violated ? 1 : -1);
  if (is_violated) {
    violated_.insert(index);
  } else {
    violated_.erase(index);
  }
}

void Penalties::add_weight(uint32_t index, int64_t change) {
  weights_[index] += change;
  if (states_[index].is_wide) return;
  const Kind kind = problem_.constraint(index).kind;
  const auto scope = problem_.scope(index);
  if (kind == Kind::not_equal) {
    stored(scope[0])[position_[scope[1]]] += change;
    stored(scope[1])[position_[scope[0]]] += change;
    visits_ += 4;
    return;
  }
  if (is_pair(kind)) evaluator_.evaluate(index, position_.assignment(), scratch_);
  const Violation* after = is_pair(kind) ? scratch_.data() : &cache_[states_[index].place];
  for (const Variable variable : scope) {
    for (int64_t& penalty : std::span(stored(variable), problem_.domain_size(variable))) {
      penalty += change * *after++;
    }
  }
  visits_ += 2 * states_[index].size;
}

const int64_t* Penalties::with_wide_constraints(Variable variable) {
  if (wide_links_[variable].empty()) return stored(variable);
  sums_.assign(stored(variable), stored(variable) + problem_.domain_size(variable));
  for (const auto [wide, place] : wide_links_[variable]) {
    wide_[wide].add_penalties(place, position_[variable], weights_[wide_[wide].constraint()], sums_);
    visits_ += 4 + sums_.size();
  }
  return sums_.data();
}

std::span<const Variable> Penalties::sample_suspects(const WideConstraint& wide, Random& random) {
  constexpr size_t kSampledValues = 1000;
  const auto scope = problem_.scope(wide.constraint());
  suspects_.clear();
  size_t values = 0;
  size_t place = random.below(scope.size());
  for (size_t seen = 0; seen < scope.size() && values < kSampledValues; ++seen, ++visits_) {
    if (++place == scope.size()) place = 0;
    if (!wide.may_be_to_blame(place, position_[scope[place]])) continue;
    suspects_.push_back(scope[place]);
    values += problem_.domain_size(scope[place]);
  }
  return suspects_;
}

void Penalties::move(Variable variable, Choice to) {
  const Choice from = position_[variable];
  position_.set(variable, to);
  for (const auto [wide, place] : wide_links_[variable]) {
    wide_[wide].move(place, from, to);
    mark(wide_[wide].constraint(), wide_[wide].is_violated());
  }
  for (const Link& link : links_[variable]) {
    if (link.kind == Kind::binary_table) {
      update_table(link, from, to);
    } else if (is_pair(link.kind)) {
      update_comparison(link, from, to);
    } else {
      update_general(link.constraint);
    }
  }
}

inline void Penalties::update_comparison(const Link& link, Choice from, Choice to) {
  const bool wants_equal = link.kind == Kind::equal;
  const int64_t weight = wants_equal ? -weights_[link.constraint] : weights_[link.constraint];
  int64_t* const penalties = stored(link.other);
  penalties[from] -= weight;
  penalties[to] += weight;
  if (const Choice other = position_[link.other]; other == from || other == to) {
    mark(link.constraint, (other == to) != wants_equal);
  }
  visits_ += 2;
}

inline void Penalties::update_table(const Link& link, Choice from, Choice to) {
  const BitMatrix& matrix = problem_.binary_table(link.constraint).from[link.is_second];
  const int64_t weight = weights_[link.constraint];
  int64_t* penalties = stored(link.other);
  for (uint32_t word = 0; word < matrix.words_per_row; ++word) {
    const uint64_t allowed = matrix.row(to)[word];
    for (uint64_t bits = matrix.row(from)[word] ^ allowed; bits != 0; bits &= bits - 1, ++visits_) {
      const int bit = std::countr_zero(bits);
      penalties[64 * word + bit] += (allowed >> bit & 1) != 0 ? -weight : weight;
    }
  }
  mark(link.constraint, !matrix.allows(to, position_[link.other]));
  visits_ += 8;
}

void Penalties::update_general(uint32_t index) {
  mark(index, evaluator_.evaluate(index, position_.assignment(), scratch_) > 0);
  const int64_t weight = weights_[index];
  const Violation* after = scratch_.data();
  Violation* cached = &cache_[states_[index].place];
  for (const Variable variable : problem_.scope(index)) {
    for (int64_t& penalty : std::span(stored(variable), problem_.domain_size(variable))) {
      penalty += weight * (int64_t{*after} - *cached);
      *cached++ = *after++;
    }
  }
  const Kind kind = problem_.constraint(index).kind;
  visits_ += 10 + states_[index].size * (kind == Kind::intension ? 2 * problem_.expression(index).size() : 1);
  if (kind == Kind::table) visits_ += problem_.table(index).tuples.size();
}

}  // namespace gander::csp
