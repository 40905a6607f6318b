#include <algorithm>

#include "planner/search/search_tree.hpp"
#include "planner/search/shortening.hpp"

namespace gander::planner {
namespace {

class StepDropper {
 public:
  StepDropper(LiftedWorld& world, const pddl::Plan& plan, Budget& budget)
      : world_(world), budget_(budget), tree_(world), plan_(plan) {}

  PricedPlan run() {
    record_outcomes();
    for (size_t first = 0; first < plan_.size() && !budget_.exhausted();) {
      if (try_without(first)) continue;
      go(plan_[first++]);
    }
    tree_.move_to(kRootNode, budget_);
    Cost cost = 0;
    for (const Outcome& outcome : outcomes_) cost += outcome.cost;
    return {std::move(plan_), cost};
  }

 private:
  struct Outcome {
    Cost cost;
    Fingerprint state;
    std::optional<Flip> settled_goal;  // One that no later step achieves again.
  };

  std::optional<Cost> go(const pddl::Step& step) {
    const std::optional<Cost> cost = world_.try_step(step, flips_, budget_);
    if (cost) tree_.move_to(tree_.add(tree_.current(), {}, flips_), budget_);
    return cost;
  }

  void return_to(NodeId node) {
    tree_.move_to(node, budget_);
    tree_.truncate(node + 1);
  }

  void record_outcomes() {
    std::vector<size_t> last_achiever(world_.goal().literals().size(), SIZE_MAX);
    for (const pddl::Step& step : plan_) {
      const Cost cost = go(step).value();
      for (const Flip flip : flips_) {
        if (world_.goal().unmet_change(flip) >= 0) continue;
        last_achiever[world_.goal().literal_of(flip.atom())] = outcomes_.size();
      }
      outcomes_.push_back({cost, world_.fingerprint()});
    }
    for (size_t goal = 0; goal < last_achiever.size(); ++goal) {
      if (last_achiever[goal] != SIZE_MAX)
        outcomes_[last_achiever[goal]].settled_goal = world_.goal().literals()[goal];
    }
    return_to(kRootNode);
  }

  // Seeing this early saves going through the rest of the plan.
  bool misses_goal_of(size_t number) const {
    const std::optional<Flip>& goal = outcomes_[number].settled_goal;
    return goal && world_.holds(goal->atom()) != goal->becomes_true();
  }

  bool try_without(size_t first) {
    if (misses_goal_of(first)) return false;
    const NodeId start = tree_.current();
    kept_steps_.clear();
    kept_outcomes_.clear();
    Cost saving = outcomes_[first].cost;
    size_t next = first + 1;
    bool failed = false;
    const auto has_rejoined = [&] { return world_.fingerprint() == outcomes_[next - 1].state; };
    for (; next < plan_.size() && !failed && !has_rejoined(); ++next) {
      pddl::Step step = plan_[next];
      std::optional<Cost> cost = go(step);
      if (!cost && world_.rebind(step, budget_)) cost = go(step);
      if (cost && flips_.empty()) cost.reset();
      saving += outcomes_[next].cost - cost.value_or(0);
      if (cost) {
        kept_steps_.push_back(std::move(step));
        kept_outcomes_.push_back({*cost, world_.fingerprint(), outcomes_[next].settled_goal});
      }
      failed = misses_goal_of(next) || budget_.exhausted();
    }
    const bool works = !failed && saving >= 0 && (has_rejoined() || world_.is_goal());
    return_to(start);
    if (!works) return false;
    replace(plan_, first, next, kept_steps_);
    replace(outcomes_, first, next, kept_outcomes_);
    return true;
  }

  template <class Item>
  static void replace(std::vector<Item>& items, size_t first, size_t end, std::vector<Item>& fewer) {
    items.erase(std::ranges::move(fewer, items.begin() + first).out, items.begin() + end);
  }

  LiftedWorld& world_;
  Budget& budget_;
  SearchTree tree_;
  pddl::Plan plan_;
  std::vector<Outcome> outcomes_;  // By step.
  pddl::Plan kept_steps_;
  std::vector<Outcome> kept_outcomes_;
  std::vector<Flip> flips_;
};

}  // namespace

PricedPlan drop_needless_steps(LiftedWorld& world, const pddl::Plan& plan, Budget& budget) {
  return StepDropper(world, plan, budget).run();
}

}  // namespace gander::planner
