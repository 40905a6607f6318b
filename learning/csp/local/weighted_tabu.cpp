#include <algorithm>
#include <cmath>
#include <utility>

#include "learning/csp/local/engines.hpp"
#include "learning/csp/local/penalties.hpp"
#include "learning/csp/local/propagation.hpp"

namespace gander::csp {
namespace {

constexpr int64_t kUnit = 256;

// By how much a constraint's weight rises. A sum's violation grows with its coefficients, which this offsets.
int64_t unit_of(const Problem& problem, uint32_t index, int64_t heaviest) {
  const Constraint& constraint = problem.constraint(index);
  double unit = kUnit;
  if (!constraint.is_hard()) unit *= static_cast<double>(constraint.weight) / static_cast<double>(heaviest);
  if (constraint.kind == Kind::linear) {
    double total = 0;
    for (const int64_t factor : problem.linear(index).coefficients)
      total += std::abs(static_cast<double>(factor));
    unit /= std::max(1.0, total / static_cast<double>(problem.scope(index).size())) * 2;
  }
  return std::max<int64_t>(1, std::llround(unit));
}

// Makes the best move that is not tabu among the variables of violated constraints. When no move helps, those
// constraints gain weight.
class WeightedTabu final : public Engine {
 public:
  WeightedTabu(const Problem& problem, uint64_t seed)
      : problem_(problem),
        random_(seed),
        tabu_until_(problem.value_count()),
        penalties_(problem, bar_hopeless_values()),
        units_(problem.constraint_count()),
        scanned_at_(problem.variable_count()) {
    int64_t heaviest = 1;
    for (const Constraint& constraint : problem.constraints())
      heaviest = std::max(heaviest, constraint.weight);
    for (uint32_t index = 0; index < units_.size(); ++index) {
      if (problem.scope(index).empty()) continue;
      units_[index] = unit_of(problem, index, heaviest);
      penalties_.add_weight(index, kUnitsAtFirst * units_[index]);
    }
    penalties_.take_visits();  // Setting up is no part of the first step.
  }

  bool search(Turn& turn, Incumbent& incumbent) override {
    Position& position = penalties_.position();
    const IndexSet& violated = penalties_.violated();
    while (!position.note(penalties_.tally(), incumbent) && !violated.empty() && !turn.is_over()) {
      ++clock_;
      visits_ = 0;
      if (unswept_ > 0) {
        find_gainful_moves(--unswept_);
      } else {
        auto scanned = violated.random_stretch(kMaxScanned, random_);
        const int64_t change = find_best_moves(scanned);
        if (change > 0 || (change == 0 && random_.chance(0.5))) raise(scanned);
      }
      if (!ties_.empty()) {
        const auto [variable, choice] = random_.pick(ties_);
        tabu_until_[problem_.first_value(variable) + position[variable]] = clock_ + 2 + random_.below(4);
        penalties_.move(variable, choice);
      }
      turn.spend(6 + (visits_ + penalties_.take_visits()) / 6);
      if (unswept_ == 0 || !ties_.empty()) turn.step();
    }
    position.report(incumbent);
    return !violated.empty();
  }

 private:
  static constexpr uint32_t kMaxScanned = 48;
  static constexpr int64_t kUnitsAtFirst = 10;
  static constexpr uint64_t kRaisesPerFade = 200;
  static constexpr size_t kFewestToSweep = 5000;
  static constexpr uint64_t kPruningWork = Budget::kPerSecond / 10;

  // Returns where to start. Values that propagation rules out are tabu for ever, unless it rules out
  // everything.
  Position bar_hopeless_values() {
    Position start(problem_, random_);
    Propagation domains(problem_);
    const StopSignal never;
    for (Turn turn(kPruningWork, Budget::kUnlimited, never); !domains.is_settled() && !turn.is_over();) {
      if (domains.revise_next(turn)) return start;
    }
    for (Variable variable = 0; variable < problem_.variable_count(); ++variable) {
      uint64_t* const tabu_until = &tabu_until_[problem_.first_value(variable)];
      std::fill_n(tabu_until, problem_.domain_size(variable), UINT64_MAX);
      domains.for_each(variable, [&](Choice choice) { tabu_until[choice] = 0; });
      start.set(variable, domains.any_choice(variable, random_));
    }
    return start;
  }

  // Adds the variable's moves to `ties_` if they change no more than `best`, which it lowers.
  [[gnu::always_inline]] void consider(Variable variable, int64_t& best) {
    const int64_t* const penalties = penalties_.of(variable);
    const uint64_t* const tabu_until = &tabu_until_[problem_.first_value(variable)];
    const Choice present = penalties_.position()[variable];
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

  void find_gainful_moves(Variable variable) {
    int64_t best = -1;
    ties_.clear();
    consider(variable, best);
  }

  // Fills `ties_`, and returns what each of them changes. A wide constraint is enough for one step, so the
  // list is cut after the first.
  int64_t find_best_moves(std::span<const uint32_t>& constraints) {
    int64_t best = INT64_MAX;
    ties_.clear();
    for (size_t place = 0; place < constraints.size(); ++place) {
      for (const Variable variable : penalties_.suspects(constraints[place], random_)) {
        if (std::exchange(scanned_at_[variable], clock_) != clock_) consider(variable, best);
      }
      if (penalties_.is_wide(constraints[place])) constraints = constraints.first(place + 1);
    }
    return best;
  }

  void raise(std::span<const uint32_t> constraints) {
    for (const uint32_t index : constraints) {
      if (penalties_.weight(index) == kUnitsAtFirst * units_[index]) heavy_.push_back(index);
      penalties_.add_weight(index, units_[index]);
    }
    if (++raises_ % kRaisesPerFade != 0) return;
    std::erase_if(heavy_, [&](uint32_t index) {
      const int64_t gained = penalties_.weight(index) / units_[index] - kUnitsAtFirst;
      penalties_.add_weight(index, -(gained + 3) / 4 * units_[index]);
      return gained == 1;
    });
  }

  const Problem& problem_;
  Random random_;
  std::vector<uint64_t> tabu_until_;  // By value. The start of `penalties_` is found with these three.
  Penalties penalties_;
  std::vector<int64_t> units_;
  std::vector<uint64_t> scanned_at_;
  std::vector<uint32_t> heavy_;  // The constraints whose weights have risen.
  std::vector<std::pair<Variable, Choice>> ties_;
  // A large problem starts with one greedy sweep, which mends most of a random start at little cost a move.
  Variable unswept_ = problem_.variable_count() >= kFewestToSweep ? problem_.variable_count() : 0;
  uint64_t clock_ = 0;
  uint64_t raises_ = 0;
  uint64_t visits_ = 0;  // Of values, in this step.
};

}  // namespace

std::unique_ptr<Engine> make_weighted_tabu(const Problem& problem, uint64_t seed) {
  return std::make_unique<WeightedTabu>(problem, seed);
}

}  // namespace gander::csp
