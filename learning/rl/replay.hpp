#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include "base/random.hpp"

// Q-learning from remembered steps.
namespace gander::learning::rl {

template <class State, class Action>
struct Transition {
  State state;
  Action action;
  float reward = 0;
  // What the value of `next` counts for: zero at the end of an episode, and negative if an opponent moves
  // there.
  float discount = 0;
  State next;
};

// The latest items, up to a capacity.
template <class Item>
class Replay {
 public:
  explicit Replay(size_t capacity) : capacity_(capacity) {}

  size_t size() const { return items_.size(); }
  const Item& sample(Random& random) const { return random.pick(items_); }

  void add(Item item) {
    if (items_.size() < capacity_) {
      items_.push_back(std::move(item));
    } else {
      items_[oldest_] = std::move(item);
      oldest_ = (oldest_ + 1) % capacity_;
    }
  }

 private:
  size_t capacity_;
  size_t oldest_ = 0;
  std::vector<Item> items_;
};

// What Q(state, action) should be. `values` are those of the legal actions in the next state, if there is
// one. For double Q-learning, `choosing` has a second estimate of each, which picks the action.
template <class State, class Action>
float q_target(const Transition<State, Action>& step, std::span<const float> values,
               std::span<const float> choosing = {}) {
  if (values.empty()) return step.reward;
  if (choosing.empty()) choosing = values;
  return step.reward + step.discount * values[std::ranges::max_element(choosing) - choosing.begin()];
}

}  // namespace gander::learning::rl
