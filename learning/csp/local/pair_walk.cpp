#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "learning/csp/local/engines.hpp"
#include "learning/csp/local/index_set.hpp"
#include "learning/csp/local/position.hpp"
#include "learning/csp/problem/moves.hpp"
#include "learning/graph/lists.hpp"

namespace gander::csp {
namespace {

constexpr size_t kWidestDomain = 64;
constexpr size_t kMaxDegree = 254;
constexpr size_t kMaxRows = size_t{1} << 21;

// Rosin's unweighted search for random binary problems. It picks a violated constraint and gives the variable
// that has waited longer its best other value. It tries the partner as well only if that does harm.
// Conflicts are bytes, so that a few vector additions for each neighbour score all values of a variable.
template <size_t Width>
class PairWalk final : public Engine {
 public:
  PairWalk(const Problem& problem, uint64_t seed)
      : problem_(problem),
        random_(seed),
        position_(problem, random_),
        arcs_(problem.variable_count(),
              [&](const auto& add) {
                uint32_t first_row = 0;
                for (uint32_t index = 0; index < problem.constraint_count(); ++index) {
                  const auto ends = problem.scope(index);
                  for (const size_t side : {0, 1}) {
                    add(ends[side], Arc{ends[1 - side], first_row, index});
                    first_row += problem.domain_size(ends[1 - side]);
                  }
                }
              }),
        padding_(problem.variable_count()),
        violated_(problem.constraint_count()),
        moved_at_(problem.variable_count()) {
    fill_rows();
    for (Variable variable = 0; variable < padding_.size(); ++variable) {
      std::fill(padding_[variable].begin() + problem.domain_size(variable), padding_[variable].end(),
                kBarred);
    }
    for (uint32_t index = 0; index < problem.constraint_count(); ++index) {
      if (!holds(problem, index, position_.assignment())) violated_.insert(index);
    }
  }

  bool search(Turn& turn, Incumbent& incumbent) override {
    while (!position_.note({violated_.size(), 0}, incumbent) && !violated_.empty() && !turn.is_over()) {
      const auto ends = problem_.scope(random_.pick(violated_));
      const size_t older = moved_at_[ends[1]] < moved_at_[ends[0]];
      Options options = options_of(ends[older]);
      if (const Variable partner = ends[1 - older]; options.harm > 0 && moved_at_[partner] != clock_) {
        const Options others = options_of(partner);
        if (others.harm < options.harm || (others.harm == options.harm && random_.below(2) == 0))
          options = others;
      }
      move(options);
      turn.spend(6 + arcs_[options.variable].size() / 4);
      turn.step();
    }
    position_.report(incumbent);
    return !violated_.empty();
  }

 private:
  static constexpr uint8_t kBarred = 255;

  struct alignas(Width) Row : std::array<uint8_t, Width> {};
  struct Arc {
    Variable other;
    uint32_t first_row;  // From here, for each choice of the other, which of our choices conflict with it.
    uint32_t constraint;
  };
  struct Options {
    Row conflicts;
    Variable variable;
    uint8_t fewest;
    int harm;
  };

  void fill_rows() {
    MoveEvaluator evaluator(problem_);
    Assignment trial(problem_.variable_count());
    std::array<Violation, 2 * Width> after{};
    for (uint32_t index = 0; index < problem_.constraint_count(); ++index) {
      const auto ends = problem_.scope(index);
      for (const size_t side : {0, 1}) {
        Choice& other = trial[ends[1 - side]];
        for (other = 0; other < problem_.domain_size(ends[1 - side]); ++other) {
          evaluator.evaluate(index, trial, after);
          std::copy_n(&after[side * problem_.domain_size(ends[0])], problem_.domain_size(ends[side]),
                      rows_.emplace_back().begin());
        }
        other = 0;
      }
    }
  }

  Options options_of(Variable variable) const {
    using Lanes = uint8_t __attribute__((vector_size(16)));
    using Sums = std::array<Lanes, Width / sizeof(Lanes)>;
    auto sums = std::bit_cast<Sums>(padding_[variable]);
    for (const Arc& arc : arcs_[variable]) {
      const auto row = std::bit_cast<Sums>(rows_[arc.first_row + position_[arc.other]]);
      for (size_t i = 0; i < sums.size(); ++i) sums[i] += row[i];
    }
    Options options{.conflicts = std::bit_cast<Row>(sums), .variable = variable, .fewest = kBarred};
    const int present = std::exchange(options.conflicts[position_[variable]], kBarred);
    for (const uint8_t conflicts : options.conflicts) options.fewest = std::min(options.fewest, conflicts);
    options.harm = options.fewest - present;
    return options;
  }

  void move(const Options& options) {
    std::array<uint8_t, Width> ties;
    size_t count = 0;
    const uint32_t size = problem_.domain_size(options.variable);
    for (Choice choice = 0; choice < size; ++choice) {
      ties[count] = choice;
      count += options.conflicts[choice] == options.fewest;
    }
    const Choice from = position_[options.variable];
    const Choice to = ties[random_.below(count)];
    for (const Arc& arc : arcs_[options.variable]) {
      const Row& row = rows_[arc.first_row + position_[arc.other]];
      if (row[from] == row[to]) continue;
      if (row[to] != 0) {
        violated_.insert(arc.constraint);
      } else {
        violated_.erase(arc.constraint);
      }
    }
    position_.set(options.variable, to);
    moved_at_[options.variable] = ++clock_;
  }

  const Problem& problem_;
  Random random_;
  Position position_;
  learning::Grouped<Arc> arcs_;
  std::vector<Row> rows_;
  std::vector<Row> padding_;  // Bars the choices past the end of each domain.
  IndexSet violated_;
  std::vector<uint64_t> moved_at_;
  uint64_t clock_ = 1;
};

size_t widest_domain(const Problem& problem) {
  uint32_t widest = 0;
  for (Variable variable = 0; variable < problem.variable_count(); ++variable) {
    widest = std::max(widest, problem.domain_size(variable));
  }
  return widest;
}

}  // namespace

bool suits_pair_walk(const Problem& problem) {
  std::vector<uint32_t> degrees(problem.variable_count());
  size_t rows = problem.variable_count();
  for (size_t index = 0; index < problem.constraint_count(); ++index) {
    const auto [weight, detail, kind] = problem.constraint(index);
    if (weight != kHard || !is_pair(kind)) return false;
    for (const Variable variable : problem.scope(index)) {
      if (++degrees[variable] > kMaxDegree) return false;
      rows += problem.domain_size(variable);
    }
  }
  return rows <= kMaxRows && widest_domain(problem) <= kWidestDomain;
}

std::unique_ptr<Engine> make_pair_walk(const Problem& problem, uint64_t seed) {
  if (widest_domain(problem) <= kWidestDomain / 2)
    return std::make_unique<PairWalk<kWidestDomain / 2>>(problem, seed);
  return std::make_unique<PairWalk<kWidestDomain>>(problem, seed);
}

}  // namespace gander::csp
