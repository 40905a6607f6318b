#include "learning/csp/local/annealing.hpp"
#include "learning/csp/local/engines.hpp"
#include "learning/graph/lists.hpp"

namespace gander::csp {
namespace {

class CutLandscape {
 public:
  CutLandscape(const Problem& problem, Random& random)
      : position_(problem, random),
        arcs_(problem.variable_count(),
              [&](const auto& add) {
                for (size_t index = 0; index < problem.constraint_count(); ++index) {
                  const auto ends = problem.scope(index);
                  const Constraint& edge = problem.constraint(index);
                  const int64_t weight = edge.kind == Kind::not_equal ? edge.weight : -edge.weight;
                  add(ends[0], Arc{ends[1], static_cast<int32_t>(weight)});
                  add(ends[1], Arc{ends[0], static_cast<int32_t>(weight)});
                }
              }),
        gains_(problem.variable_count()),
        spins_(problem.variable_count()),
        cost_(score_of(problem, position_.assignment()).cost) {
    for (Variable vertex = 0; vertex < gains_.size(); ++vertex) {
      spins_[vertex] = position_[vertex] == 0 ? 1 : -1;
      for (const auto [other, weight] : arcs_[vertex]) {
        gains_[vertex] += position_[vertex] == position_[other] ? weight : -weight;
      }
    }
  }

  Position& position() { return position_; }
  Tally tally() const { return {0, cost_}; }
  std::span<const int64_t> gains() const { return gains_; }

  uint64_t flip(Variable vertex) {
    cost_ -= gains_[vertex];
    gains_[vertex] = -gains_[vertex];
    spins_[vertex] = -spins_[vertex];
    position_.set(vertex, position_[vertex] ^ 1);
    const int64_t pull = 2 * spins_[vertex];
    const auto arcs = arcs_[vertex];
    for (const auto [other, weight] : arcs) gains_[other] += pull * weight * spins_[other];
    return 2 + arcs.size() / 10;
  }

 private:
  struct Arc {
    Variable other;
    int32_t weight;  // Negative if the ends should agree.
  };

  Position position_;
  learning::Grouped<Arc> arcs_;
  std::vector<int64_t> gains_;
  std::vector<int32_t> spins_;  // The sides, as 1 and -1.
  int64_t cost_;
};

}  // namespace

std::unique_ptr<Engine> make_cut_annealing(const Problem& problem, uint64_t seed) {
  return std::make_unique<Annealing<CutLandscape>>(problem, seed);
}

}  // namespace gander::csp
