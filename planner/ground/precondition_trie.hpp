#pragma once

#include <cstdint>
#include <vector>

#include "base/budget.hpp"
#include "planner/ground/facts.hpp"

namespace gander::planner {

// Finds the applicable actions. Actions that share preconditions share their tests, and the trie is laid out
// in preorder, so a query is one forward scan that jumps over the subtrees of false facts.
class PreconditionTrie {
 public:
  // Facts that are false in `typical` are tested first, as they are likely to rule out the most.
  PreconditionTrie(const GroundTask& task, Truth typical);

  // Replaces `actions` with the applicable ones.
  void find(Truth truth, std::vector<uint32_t>& actions, Budget& budget) const;

 private:
  struct Node {
    Fact fact;
    uint32_t subtree_end;
    uint32_t first_action;  // The actions that end here run up to the next node's first.
  };

  std::vector<Node> nodes_;  // Ends in a sentinel.
  std::vector<uint32_t> actions_;
};

}  // namespace gander::planner
