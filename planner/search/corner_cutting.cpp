#include <boost/unordered/unordered_flat_map.hpp>

#include <algorithm>
#include <queue>

#include "planner/search/search_tree.hpp"
#include "planner/search/shortening.hpp"

namespace gander::planner {
namespace {

// The states around a plan, found breadth first from all of its states at once, and the actions between them.
class Neighbourhood {
 public:
  Neighbourhood(LiftedWorld& world, Budget& budget) : world_(world), budget_(budget), tree_(world) {
    nodes_.emplace(world.fingerprint(), kRootNode);
    states_.push_back({.is_goal = world.is_goal()});
  }

  void add_plan(const pddl::Plan& plan) {
    for (const pddl::Step& step : plan) {
      successors_.clear();
      world_.add_successor(step, successors_, budget_);
      if (successors_.size() > 0) tree_.move_to(connect(0), budget_);
    }
    states_[tree_.current()].is_goal = true;
  }

  // Returns whether it has seen every reachable state.
  bool grow() {
    uint32_t next = 0;
    for (; next < tree_.size() && !budget_.exhausted(); ++next) {
      tree_.move_to(NodeId{next}, budget_);
      states_[next].is_goal = world_.is_goal();
      if (states_[next].is_goal) continue;
      world_.generate(successors_, budget_);
      for (size_t number = 0; number < successors_.size() && !budget_.exhausted(); ++number) connect(number);
    }
    tree_.move_to(kRootNode, budget_);
    return !budget_.exhausted();
  }

  PricedPlan cheapest_plan() {
    using Price = std::pair<Cost, uint32_t>;  // Cost, then length.
    std::vector<Price> prices(tree_.size(), {std::numeric_limits<Cost>::max(), 0});
    std::vector<uint32_t> arrivals(tree_.size());
    std::priority_queue<std::pair<Price, NodeId>, std::vector<std::pair<Price, NodeId>>, std::greater<>> open;
    open.emplace(prices[kRootNode] = {0, 0}, kRootNode);
    while (!states_[open.top().second].is_goal) {
      const auto [price, node] = open.top();
      open.pop();
      if (price != prices[node]) continue;
      for (uint32_t number = states_[node].last_arc; number != kNoArc; number = arcs_[number].previous) {
        const Arc& arc = arcs_[number];
        const Price through{price.first + arc.cost, price.second + 1};
        const bool leads_on = states_[arc.to].is_goal || states_[arc.to].last_arc != kNoArc;
        if (!leads_on || through >= prices[arc.to]) continue;
        arrivals[arc.to] = number;
        open.emplace(prices[arc.to] = through, arc.to);
      }
    }
    PricedPlan plan{{}, open.top().first.first};
    for (NodeId node = open.top().second; node != kRootNode; node = arcs_[arrivals[node]].from) {
      plan.steps.push_back(world_.step_of(actions_[arrivals[node]]));
    }
    std::ranges::reverse(plan.steps);
    return plan;
  }

 private:
  static constexpr uint32_t kNoArc = UINT32_MAX;

  struct State {
    uint32_t last_arc = kNoArc;
    bool is_goal = false;
  };
  struct Arc {
    NodeId from;
    NodeId to;
    uint32_t previous;  // Of the same state.
    Cost cost;
  };

  NodeId connect(size_t number) {
    const NodeId from = tree_.current();
    const std::span<const Flip> basic = successors_.flips[number];
    const auto [entry, is_new] = nodes_.try_emplace(world_.fingerprint_after(basic), kNoNode);
    if (is_new) {
      flips_.assign(basic.begin(), basic.end());
      world_.add_derived_flips(flips_, budget_);
      entry->second = tree_.add(from, {}, flips_);
      states_.emplace_back();
    }
    const uint32_t previous = std::exchange(states_[from].last_arc, arcs_.size());
    arcs_.push_back({from, entry->second, previous, successors_.costs[number]});
    actions_.push_back(successors_.actions[number]);
    budget_.spend(10);
    return entry->second;
  }

  LiftedWorld& world_;
  Budget& budget_;
  SearchTree tree_;
  boost::unordered_flat_map<Fingerprint, NodeId, Prehashed> nodes_;
  std::vector<State> states_;
  std::vector<Arc> arcs_;
  Jagged<uint32_t> actions_;  // By arc.
  Successors successors_;
  std::vector<Flip> flips_;
};

}  // namespace

PricedPlan cut_corners(LiftedWorld& world, const pddl::Plan& plan, Budget& budget, bool& is_optimal) {
  Neighbourhood neighbourhood(world, budget);
  neighbourhood.add_plan(plan);
  is_optimal = neighbourhood.grow();
  return neighbourhood.cheapest_plan();
}

}  // namespace gander::planner
