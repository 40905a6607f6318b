#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "learning/csp/local/engines.hpp"
#include "learning/csp/local/propagation.hpp"
#include "learning/csp/problem/moves.hpp"

namespace gander::csp {
namespace {

// Makes the best move that is not tabu among the variables of violated constraints. When no move helps, those
// constraints gain weight. It keeps for every value the weighted violation that moving there would leave.
class WeightedTabu final : public Engine {
 public:
  WeightedTabu(const Problem& problem, uint64_t seed)
      : problem_(problem),
        random_(seed),
        position_(problem, random_),
        evaluator_(problem),
        links_(problem.variable_count(),
               [&](const auto& add) {
                 for (uint32_t index = 0; index < problem.constraint_count(); ++index) {
                   const auto scope = problem.scope(index);
                   for (size_t i = 0; i < scope.size(); ++i) {
                     add(scope[i], Link{index, scope[i == 0 ? scope.size() - 1 : 0],
                                        problem.constraint(index).kind, i != 0});
                   }
                 }
               }),
        states_(problem.constraint_count()),
        weights_(problem.constraint_count()),
        penalties_(problem.value_count()),
        tabu_until_(problem.value_count()),
        scanned_at_(problem.variable_count()),
        violated_(problem.constraint_count()) {
    bar_hopeless_values();
    int64_t heaviest = 1;
    for (const Constraint& constraint : problem.constraints())
      heaviest = std::max(heaviest, constraint.weight);
    for (uint32_t index = 0; index < states_.size(); ++index) set_up(index, heaviest);
  }

  bool search(Turn& turn, Incumbent& incumbent) override {
    while (!position_.note(tally_, incumbent) && !violated_.empty() && !turn.is_over()) {
      ++clock_;
      visits_ = 0;
      const uint32_t count = std::min(violated_.size(), kMaxScanned);
      const std::span scanned(violated_.begin() + random_.below(violated_.size() - count + 1), count);
      const int64_t change = find_best_moves(scanned);
      if (change > 0 || (change == 0 && random_.chance(0.5))) raise(scanned);
      if (!ties_.empty()) {
        const auto [variable, choice] = random_.pick(ties_);
        move(variable, choice);
      }
      turn.spend(6 + visits_ / 6);
      turn.step();
    }
    position_.report(incumbent);
    return !violated_.empty();
  }

 private:
  static constexpr uint32_t kMaxScanned = 48;
  static constexpr int64_t kUnit = 256;
  static constexpr int64_t kUnitsAtFirst = 10;
  static constexpr uint64_t kRaisesPerFade = 200;
  static constexpr uint64_t kPruningWork = Budget::kPerSecond / 10;

  struct Link {
    uint32_t constraint;
    Variable other;  // These two are for constraints on pairs.
    Kind kind;
    bool is_second;
  };
  struct State {
    int64_t unit = 0;   // By how much the weight rises.
    uint32_t size = 0;  // The values of its variables.
    uint32_t first_cached = 0;
    bool is_violated = false;
  };

  static bool is_pair(Kind kind) {
    return kind == Kind::equal || kind == Kind::not_equal || kind == Kind::binary_table;
  }

  // Values that propagation rules out are tabu for ever, unless it rules out everything.
  void bar_hopeless_values() {
    Propagation domains(problem_);
    const StopSignal never;
    for (Turn turn(kPruningWork, Budget::kUnlimited, never); !domains.is_settled() && !turn.is_over();) {
      if (domains.revise_next(turn)) return;
    }
    for (Variable variable = 0; variable < problem_.variable_count(); ++variable) {
      uint64_t* const tabu_until = &tabu_until_[problem_.first_value(variable)];
      std::fill_n(tabu_until, problem_.domain_size(variable), UINT64_MAX);
      domains.for_each(variable, [&](Choice choice) { tabu_until[choice] = 0; });
      position_.set(variable, domains.any_choice(variable, random_));
    }
  }

  void set_up(uint32_t index, int64_t heaviest) {
    const Constraint& constraint = problem_.constraint(index);
    const auto scope = problem_.scope(index);
    if (scope.empty()) return tally_.add(constraint, 1);
    State& state = states_[index];
    for (const Variable variable : scope) state.size += problem_.domain_size(variable);
    scratch_.resize(std::max<size_t>(scratch_.size(), state.size));
    mark(index, evaluator_.evaluate(index, position_.assignment(), scratch_) > 0);
    if (!is_pair(constraint.kind)) {
      state.first_cached = cache_.size();
      cache_.insert(cache_.end(), scratch_.begin(), scratch_.begin() + state.size);
    }
    double unit = kUnit;
    if (!constraint.is_hard()) unit *= static_cast<double>(constraint.weight) / static_cast<double>(heaviest);
    if (constraint.kind == Kind::linear) {
      double total = 0;
      for (const int64_t factor : problem_.linear(index).coefficients)
        total += std::abs(static_cast<double>(factor));
      unit /= std::max(1.0, total / static_cast<double>(scope.size())) * 2;
    }
    state.unit = std::max<int64_t>(1, std::llround(unit));
    add_weight(index, kUnitsAtFirst * state.unit);
  }

  void mark(uint32_t index, bool is_violated) {
    if (std::exchange(states_[index].is_violated, is_violated) == is_violated) return;
    tally_.add(problem_.constraint(index), is_violated ? 1 : -1);
    if (is_violated) {
      violated_.insert(index);
    } else {
      violated_.erase(index);
    }
  }

  int64_t* penalties_of(Variable variable) { return &penalties_[problem_.first_value(variable)]; }

  void add_weight(uint32_t index, int64_t change) {
    weights_[index] += change;
    const Kind kind = problem_.constraint(index).kind;
    const auto scope = problem_.scope(index);
    if (kind == Kind::not_equal) {
      penalties_of(scope[0])[position_[scope[1]]] += change;
      penalties_of(scope[1])[position_[scope[0]]] += change;
      visits_ += 4;
      return;
    }
    if (is_pair(kind)) evaluator_.evaluate(index, position_.assignment(), scratch_);
    const Violation* after = is_pair(kind) ? scratch_.data() : &cache_[states_[index].first_cached];
    for (const Variable variable : scope) {
      for (int64_t& penalty : std::span(penalties_of(variable), problem_.domain_size(variable))) {
        penalty += change * *after++;
      }
    }
    visits_ += 2 * states_[index].size;
  }

  // Fills `ties_`, and returns what each of them changes.
  int64_t find_best_moves(std::span<const uint32_t> constraints) {
    int64_t best = INT64_MAX;
    ties_.clear();
    for (const uint32_t index : constraints) {
      for (const Variable variable : problem_.scope(index)) {
        if (std::exchange(scanned_at_[variable], clock_) == clock_) continue;
        const int64_t* const penalties = penalties_of(variable);
        const uint64_t* const tabu_until = &tabu_until_[problem_.first_value(variable)];
        const Choice present = position_[variable];
        const uint32_t size = problem_.domain_size(variable);
        for (Choice choice = 0; choice < size; ++choice) {
          const int64_t change = penalties[choice] - penalties[present];
          if (change > best || choice == present || tabu_until[choice] > clock_) continue;
          if (change < best) ties_.clear();
          best = change;
          ties_.emplace_back(variable, choice);
        }
        visits_ += 4 + size;
      }
    }
    return best;
  }

  void raise(std::span<const uint32_t> constraints) {
    for (const uint32_t index : constraints) {
      if (weights_[index] == kUnitsAtFirst * states_[index].unit) heavy_.push_back(index);
      add_weight(index, states_[index].unit);
    }
    if (++raises_ % kRaisesPerFade != 0) return;
    std::erase_if(heavy_, [&](uint32_t index) {
      const State& state = states_[index];
      const int64_t units = weights_[index] / state.unit - kUnitsAtFirst;
      add_weight(index, -(units + 3) / 4 * state.unit);
      return units == 1;
    });
  }

  void move(Variable variable, Choice to) {
    const Choice from = position_[variable];
    position_.set(variable, to);
    tabu_until_[problem_.first_value(variable) + from] = clock_ + 2 + random_.below(4);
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

  void update_comparison(const Link& link, Choice from, Choice to) {
    const bool wants_equal = link.kind == Kind::equal;
    const int64_t weight = wants_equal ? -weights_[link.constraint] : weights_[link.constraint];
    int64_t* const penalties = penalties_of(link.other);
    penalties[from] -= weight;
    penalties[to] += weight;
    if (const Choice other = position_[link.other]; other == from || other == to) {
      mark(link.constraint, (other == to) != wants_equal);
    }
    visits_ += 2;
  }

  void update_table(const Link& link, Choice from, Choice to) {
    const BitMatrix& matrix = problem_.binary_table(link.constraint).from[link.is_second];
    const int64_t weight = weights_[link.constraint];
    int64_t* penalties = penalties_of(link.other);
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

  void update_general(uint32_t index) {
    mark(index, evaluator_.evaluate(index, position_.assignment(), scratch_) > 0);
    const int64_t weight = weights_[index];
    const Violation* after = scratch_.data();
    Violation* cached = &cache_[states_[index].first_cached];
    for (const Variable variable : problem_.scope(index)) {
      for (int64_t& penalty : std::span(penalties_of(variable), problem_.domain_size(variable))) {
        penalty += weight * (int64_t{*after} - *cached);
        *cached++ = *after++;
      }
    }
    const Kind kind = problem_.constraint(index).kind;
    visits_ +=
        10 + states_[index].size * (kind == Kind::intension ? 2 * problem_.expression(index).size() : 1);
    if (kind == Kind::table) visits_ += problem_.table(index).tuples.size();
  }

  const Problem& problem_;
  Random random_;
  Position position_;
  MoveEvaluator evaluator_;
  Grouped<Link> links_;
  std::vector<State> states_;
  std::vector<int64_t> weights_;
  std::vector<int64_t> penalties_;
  std::vector<Violation> cache_;  // What the evaluator last said of each constraint that is not on a pair.
  std::vector<Violation> scratch_;
  std::vector<uint64_t> tabu_until_;
  std::vector<uint64_t> scanned_at_;
  IndexSet violated_;
  std::vector<uint32_t> heavy_;  // The constraints whose weights have risen.
  std::vector<std::pair<Variable, Choice>> ties_;
  Tally tally_;
  uint64_t clock_ = 0;
  uint64_t raises_ = 0;
  uint64_t visits_ = 0;  // Of values, in this step.
};

}  // namespace

std::unique_ptr<Engine> make_weighted_tabu(const Problem& problem, uint64_t seed) {
  return std::make_unique<WeightedTabu>(problem, seed);
}

}  // namespace gander::csp
