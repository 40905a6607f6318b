#include <algorithm>
#include <cmath>
#include <optional>
#include <stdexcept>

#include "learning/csp/local/engines.hpp"
#include "learning/csp/local/propagation.hpp"

namespace gander::csp {
namespace {

// Depth-first search with propagation. It branches on the variable with the fewest choices for the failures
// that it has had a part in (Boussemart's dom/wdeg), and restarts ever more rarely. A step is a branch.
class Backtracking final : public Engine {
 public:
  Backtracking(const Problem& problem, uint64_t seed)
      : problem_(problem),
        random_(seed),
        domains_(problem),
        blame_(problem.variable_count()),
        last_choice_(problem.variable_count(), kAnyChoice) {
    for (size_t index = 0; index < problem.constraint_count(); ++index) {
      if (problem.constraint(index).is_hard()) blame(index);
    }
    for (Variable variable = 0; variable < blame_.size(); ++variable) {
      if (blame_[variable] > 0) open_.push_back(variable);
    }
    random_.shuffle(open_);
  }

  bool search(Turn& turn, Incumbent& incumbent) override {
    while (!turn.is_over()) {
      if (!domains_.is_settled()) {
        const auto failed = domains_.revise_next(turn);
        if (!failed) continue;
        if (branches_.empty()) {
          incumbent.note_refutation();
          return false;
        }
        blame(*failed);
        backtrack();
      } else if (failures_ >= failure_limit_) {
        restart();
      } else if (const auto variable = pick_variable(turn)) {
        branch(*variable);
        turn.spend(problem_.domain_size(*variable) / 16);
        turn.step();
      } else {
        report(incumbent);
        return false;
      }
    }
    return true;
  }

 private:
  // Looking at every open variable of a huge problem would make one descent quadratic.
  static constexpr size_t kMaxCandidates = 2000;

  struct Branch {
    Variable variable;
    Choice choice;
    size_t mark;
    size_t first_open;
  };

  void blame(size_t constraint) {
    const auto scope = problem_.scope(constraint);
    if (problem_.constraint(constraint).kind != Kind::linear) {
      for (const Variable variable : scope) blame_[variable] += 1;
      return;
    }
    // The large terms of a sum narrow it most.
    const auto& factors = problem_.linear(constraint).coefficients;
    const auto size_of = [](int64_t factor) { return 1 + std::abs(static_cast<double>(factor)); };
    const double largest = size_of(std::ranges::max(factors, {}, size_of));
    for (size_t i = 0; i < scope.size(); ++i) blame_[scope[i]] += size_of(factors[i]) / largest;
  }

  std::optional<Variable> pick_variable(Turn& turn) {
    if (last_failed_ && domains_.size(*last_failed_) > 1) return last_failed_;
    last_failed_.reset();
    std::optional<Variable> best;
    size_t place = first_open_;
    for (; place < open_.size() && place - first_open_ < kMaxCandidates; ++place) {
      const Variable variable = open_[place];
      if (domains_.size(variable) == 1) {
        std::swap(open_[place], open_[first_open_++]);
      } else if (!best || domains_.size(variable) * blame_[*best] < domains_.size(*best) * blame_[variable]) {
        best = variable;
      }
    }
    turn.spend(4 + (place - first_open_) / 4);
    return best;
  }

  void branch(Variable variable) {
    Choice& choice = last_choice_[variable];
    if (choice == kAnyChoice || !domains_.has(variable, choice)) {
      choice = domains_.any_choice(variable, random_);
    }
    branches_.push_back({variable, choice, domains_.mark(), first_open_});
    domains_.fix(variable, choice);
  }

  void return_to(const Branch& branch) {
    domains_.undo(branch.mark);
    first_open_ = branch.first_open;
  }

  void backtrack() {
    const Branch failed = branches_.back();
    branches_.pop_back();
    return_to(failed);
    domains_.remove(failed.variable, failed.choice);
    last_failed_ = failed.variable;
    ++failures_;
  }

  void restart() {
    if (!branches_.empty()) return_to(branches_.front());
    branches_.clear();
    last_failed_.reset();
    failures_ = 0;
    // Once the blame has settled, a restart mostly repeats the last descent.
    failure_limit_ += failure_limit_ < 10'000 ? failure_limit_ / 4 : 3 * failure_limit_;
  }

  // Variables that no hard constraint binds keep their best values so far.
  void report(Incumbent& incumbent) const {
    Assignment solution = incumbent.has_assignment() ? incumbent.assignment() : Assignment(blame_.size());
    for (const Variable variable : open_) solution[variable] = domains_.lowest(variable);
    if (incumbent.offer(solution).hard_violated > 0)
      throw std::logic_error("propagation has missed a violation");
  }

  const Problem& problem_;
  Random random_;
  Propagation domains_;
  std::vector<double> blame_;
  Assignment last_choice_;
  std::vector<Variable> open_;  // Those before `first_open_` have one choice left.
  size_t first_open_ = 0;
  std::vector<Branch> branches_;
  std::optional<Variable> last_failed_;
  uint64_t failures_ = 0;
  uint64_t failure_limit_ = 20;
};

}  // namespace

std::unique_ptr<Engine> make_backtracking(const Problem& problem, uint64_t seed) {
  return std::make_unique<Backtracking>(problem, seed);
}

}  // namespace gander::csp
