#include "planner/search/escape.hpp"

#include <algorithm>

namespace gander::planner {
namespace {

// How many times less work each search gets than the narrow one.
constexpr std::array<uint64_t, 3> kWorkDivisors{1, 2, 8};

// In expansions of the root.
constexpr uint64_t kWorkBeforeMerging = 12;

// Deleting an atom is news only if the action adds none. A lifted world lists an action's additions last.
bool counts_as_new(Flip flip, std::span<const Flip> flips) {
  return flip.becomes_true() == flips.back().becomes_true();
}

// Clearing a hash table takes as long as it ever was.
template <class Set>
void clear_quickly(Set& set) {
  if (set.bucket_count() > 8 * set.size() + 256) set = Set();
  set.clear();
}

}  // namespace

Escape::Escape(LiftedWorld& world, SearchTree& tree, Heuristic& heuristic, SearchStatistics& statistics,
               const FingerprintSet& avoided)
    : world_(world), tree_(tree), heuristic_(heuristic), statistics_(statistics), avoided_(avoided) {}

void Escape::reset() {
  root_ = tree_.current();
  ++run_number_;
  trails_.assign(1, {});
  for (auto& queue : queues_) queue.clear();
  for (const AtomId atom : first_reached_) first_node_[atom] = kNoNode;
  first_reached_.clear();
  clear_quickly(reached_);
  clear_quickly(flips_in_phases_);
  reached_.insert(world_.fingerprint());
}

Escape::Exit Escape::run(Score score, const Successors& first_steps, const Limits& limits, uint64_t salt,
                         Budget& budget) {
  reset();
  // A gain far below one action's worth is noise.
  target_ = score - std::max<Score>(1, heuristic_.unit() / 4);
  limits_ = limits;
  salt_ = salt;
  const uint64_t start = budget.spent();
  Exit exit = expand(first_steps, kWide, budget);
  uint64_t next_merge = kWorkBeforeMerging * (budget.spent() - start);
  // The wide search has had its first turn.
  std::array<uint64_t, kWidthCount> charged{0, 0, (budget.spent() - start) * kWorkDivisors[kWide]};
  while (exit.node == kNoNode && !budget.exhausted()) {
    const uint64_t before = budget.spent();
    if (limits.may_widen && before - start >= next_merge) {
      exit = budget.lend((before - start) / 3, [&](Budget& part) { return merge_paths(part); });
      next_merge = 3 * (budget.spent() - start);
      continue;
    }
    Width width = kWidthCount;
    for (const Width next : {kNarrow, kMiddle, kWide}) {
      if (!queues_[next].empty() && (width == kWidthCount || charged[next] < charged[width])) width = next;
    }
    if (width == kWidthCount) break;
    exit = expand_next(width, budget);
    charged[width] += (budget.spent() - before) * kWorkDivisors[width];
  }
  return exit;
}

Escape::Exit Escape::expand_next(Width width, Budget& budget) {
  std::pop_heap(queues_[width].begin(), queues_[width].end());
  tree_.move_to(queues_[width].back().node, budget);
  queues_[width].pop_back();
  if (width == kNarrow) world_.generate_using(tree_.flips(tree_.current()), successors_, budget);
  if (width == kMiddle) generate_related(successors_, budget);
  if (width == kWide) world_.generate(successors_, budget);
  return expand(successors_, width, budget);
}

void Escape::generate_related(Successors& out, Budget& budget) {
  flips_.clear();
  objects_.clear();
  for (const Flip flip : tree_.flips(tree_.current())) {
    const Tuple arguments = world_.atoms().arguments(flip.atom());
    if (arguments.empty() || !flip.becomes_true()) flips_.push_back(flip);
    objects_.insert(objects_.end(), arguments.begin(), arguments.end());
  }
  std::ranges::sort(objects_);
  objects_.erase(std::unique(objects_.begin(), objects_.end()), objects_.end());
  for (const ObjectId object : objects_) world_.add_facts_about(object, flips_);
  std::ranges::sort(flips_);
  flips_.erase(std::unique(flips_.begin(), flips_.end()), flips_.end());
  budget.spend(10 + flips_.size());
  world_.generate_using(flips_, out, budget);
}

Escape::Trail Escape::trail_after(NodeId parent, std::span<const Flip> flips, Cost cost) const {
  const Trail& before = trails_[parent - root_];
  Trail after{before.price + heuristic_.price(cost), 0, before.phase};
  for (const Flip flip : flips) after.sort |= uint64_t{1} << (world_.atoms().predicate(flip.atom()) % 64);
  if (after.sort != before.sort && parent != root_) after.phase = combine_all(1, tree_.action(parent));
  return after;
}

inline bool Escape::is_all_seen(std::span<const Flip> flips) const {
  for (const Flip flip : flips) {
    if (counts_as_new(flip, flips) && run_of_flip_[flip.index()] != run_number_) return false;
  }
  return true;
}

inline Escape::Width Escape::novelty(std::span<const Flip> flips, const Trail& trail) {
  Width narrowest = kWide;
  for (const Flip flip : flips) {
    if (!counts_as_new(flip, flips)) continue;
    if (flips_in_phases_.insert(combine(trail.phase, flip.index())).second)
      narrowest = std::min(narrowest, kMiddle);
    if (std::exchange(run_of_flip_[flip.index()], run_number_) != run_number_) narrowest = kNarrow;
  }
  return narrowest;
}

inline bool Escape::could_finish(std::span<const Flip> flips) const {
  int unmet = world_.unmet_goals();
  if (unmet > static_cast<int>(flips.size())) return false;
  for (const Flip flip : flips) unmet += world_.goal().unmet_change(flip);
  return unmet == 0;
}

Escape::Exit Escape::expand(const Successors& successors, Width width, Budget& budget) {
  const NodeId parent = tree_.current();
  statistics_.expanded += 1;
  statistics_.generated += successors.size();
  budget.spend(30 + 2 * successors.size());
  run_of_flip_.resize(2 * world_.atom_count());
  children_.clear();
  child_flips_.clear();
  for (uint32_t number = 0; number < successors.size(); ++number) {
    const std::span<const Flip> basic = successors.flips[number];
    if (width == kNarrow && is_all_seen(basic) && !could_finish(basic)) continue;
    const Trail trail = trail_after(parent, basic, successors.costs[number]);
    if (parent != root_ && trail.price > limits_.max_price) continue;
    Width narrowest = novelty(basic, trail);
    if (parent == root_) narrowest = kNarrow;
    if (narrowest > width && !could_finish(basic)) continue;
    const Fingerprint state = world_.fingerprint_after(basic);
    if (!reached_.insert(state).second || avoided_.contains(state)) continue;
    budget.spend(6);
    flips_.assign(basic.begin(), basic.end());
    world_.add_derived_flips(flips_, budget);
    if (could_finish(flips_)) {
      const NodeId node = tree_.add(parent, successors.actions[number], flips_);
      tree_.move_to(node, budget);
      if (world_.is_goal()) return {node, 0, trail.price, true};
      tree_.move_to(parent, budget);
      tree_.truncate(node);
    }
    children_.push_back(
        {number, narrowest, heuristic_.evaluate_after(flips_, budget), trail, combine(salt_, state.low)});
    child_flips_.push_back(flips_);
    if (budget.exhausted()) break;
  }
  statistics_.evaluated += children_.size();

  const auto add_node = [&](const Child& child) {
    return tree_.add(parent, successors.actions[child.successor], child_flips_[&child - children_.data()]);
  };
  const auto best = std::ranges::min_element(children_, {}, [&](const Child& child) {
    return std::tuple(child.score > target_, child.score + child.trail.price, child.tie);
  });
  if (best != children_.end() && best->score <= target_) {
    const Exit exit{add_node(*best), best->score, best->trail.price};
    children_.erase(best);
    if (parent != root_) children_.clear();
    return exit;
  }
  for (const Child& child : children_) enqueue(child, add_node(child));
  budget.spend(5 * children_.size());
  return {};
}

void Escape::enqueue(const Child& child, NodeId node) {
  trails_.push_back(child.trail);
  first_node_.resize(world_.atom_count(), kNoNode);
  for (const Flip flip : tree_.flips(node)) {
    if (!flip.becomes_true() || first_node_[flip.atom()] != kNoNode) continue;
    first_node_[flip.atom()] = node;
    first_reached_.push_back(flip.atom());
  }
  const size_t end = limits_.may_widen ? kWidthCount : kWide;
  for (size_t width = child.width; width < end; ++width) {
    const Score key = child.score + (width == kWide ? child.trail.price / 8 : child.trail.price);
    queues_[width].emplace_back(key, static_cast<uint32_t>(child.tie), node);
    std::push_heap(queues_[width].begin(), queues_[width].end());
  }
}

std::vector<uint32_t> Escape::runners_up() const {
  std::vector<Child> improving;
  std::ranges::copy_if(children_, std::back_inserter(improving),
                       [&](const Child& child) { return child.score <= target_; });
  std::ranges::sort(improving, {},
                    [](const Child& child) { return std::pair(child.score + child.trail.price, child.tie); });
  std::vector<uint32_t> numbers;
  numbers.reserve(improving.size());
  for (const Child& child : improving) numbers.push_back(child.successor);
  return numbers;
}

}  // namespace gander::planner
