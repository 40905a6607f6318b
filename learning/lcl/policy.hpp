#pragma once

#include <span>
#include <vector>

#include "learning/lcl/sight.hpp"

namespace gander::learning::lcl {

// A number for each next state: of a vertex with each outlook, and of each edge. A site that does not act has
// none.
struct Scores {
  std::vector<float> outlooks;
  std::vector<float> edges;

  std::vector<float>& at(Site site) { return site == Site::vertex ? outlooks : edges; }
};

// The rule that all agents share. Each thread needs its own.
class Policy {
 public:
  virtual ~Policy() = default;

  virtual void score(const Sight& sight, Scores& scores) = 0;
  // `slopes` is the gradient of a loss with respect to the scores. This adds that with respect to the
  // weights.
  virtual void add_gradient(const Sight& sight, const Scores& slopes, std::span<float> gradient) = 0;
};

// Moves the members at one site to the states chosen. A final state sets the label.
void move_to(std::span<const uint32_t> states, Site site, Frontier& frontier, const Design& design);

// Every agent takes the state with the highest score. Both arguments must outlive the result.
Round greedy_round(Policy& policy, const Design& design);

}  // namespace gander::learning::lcl
