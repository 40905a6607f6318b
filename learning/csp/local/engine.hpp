#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "base/budget.hpp"
#include "base/random.hpp"
#include "learning/csp/problem/search.hpp"

// What the classical searches have in common.
namespace gander::csp {

// One spell of an engine's search.
class Turn {
 public:
  // A turn that `fills_time` measures its progress by the clock too, up to the deadline of `stop`.
  Turn(uint64_t work, uint64_t steps, const StopSignal& stop, bool fills_time = false)
      : budget_(work, &stop), work_(work), step_limit_(steps), stop_(stop), fills_time_(fills_time) {}

  bool is_over() { return steps_ >= step_limit_ || budget_.exhausted(); }
  void spend(uint64_t work) { budget_.spend(work); }
  void step() { ++steps_; }
  uint64_t spent() const { return budget_.spent(); }
  uint64_t steps() const { return steps_; }

  // From 0 to 1, which it reaches with the last step.
  double progress() const {
    const double counted = std::max(static_cast<double>(spent()) / static_cast<double>(work_),
                                    static_cast<double>(steps_ + 1) / static_cast<double>(step_limit_));
    if (!fills_time_) return counted;
    const std::chrono::duration<double> length = stop_.deadline - start_;
    return std::max(counted, seconds_since(start_) / length.count());
  }

 private:
  Budget budget_;
  uint64_t work_;
  uint64_t step_limit_;
  uint64_t steps_ = 0;
  const StopSignal& stop_;
  bool fills_time_;
  Clock::time_point start_ = Clock::now();
};

// A search that can pause and go on.
class Engine {
 public:
  virtual ~Engine() = default;

  // Offers what it finds to the incumbent. Returns false if it has nothing more to give.
  virtual bool search(Turn& turn, Incumbent& incumbent) = 0;
};

// A set of small numbers with constant-time changes and random picks.
class IndexSet {
 public:
  explicit IndexSet(size_t bound) : members_(bound), places_(bound) {}

  uint32_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  const uint32_t& operator[](size_t place) const { return members_[place]; }
  const uint32_t* begin() const { return members_.data(); }
  const uint32_t* end() const { return members_.data() + size_; }

  // The number must be new.
  void insert(uint32_t number) {
    places_[number] = size_;
    members_[size_++] = number;
  }
  // The number must be a member. The last member takes its place.
  void erase(uint32_t number) {
    const uint32_t last = members_[--size_];
    places_[last] = places_[number];
    members_[places_[last]] = last;
  }
  void clear() { size_ = 0; }

 private:
  std::vector<uint32_t> members_;
  std::vector<uint32_t> places_;
  uint32_t size_ = 0;
};

// An engine's own count of how good its assignment is.
struct Tally {
  int64_t hard_violated = 0;
  int64_t cost = 0;

  void add(const Constraint& constraint, int sign) {
    if (constraint.is_hard()) {
      hard_violated += sign;
    } else {
      cost += sign * constraint.weight;
    }
  }
  auto operator<=>(const Tally&) const = default;
};

// The assignment that an engine stands on, and the best that it has passed.
class Position {
 public:
  // Starts at random.
  Position(const Problem& problem, Random& random);

  const Assignment& assignment() const { return now_; }
  Choice operator[](Variable variable) const { return now_[variable]; }
  void set(Variable variable, Choice choice) {
    now_[variable] = choice;
    if (is_changed_[variable] != 0) return;
    is_changed_[variable] = 1;
    changed_.push_back(variable);
  }

  // Takes note of the present assignment. Returns true if it is good enough to stop at.
  bool note(Tally tally, const Incumbent& incumbent) { return tally < best_tally_ && keep(tally, incumbent); }
  const Tally& best_tally() const { return best_tally_; }

  // Offers the best assignment if it is news. Throws if the engine has miscounted.
  void report(Incumbent& incumbent) const;

 private:
  bool keep(Tally tally, const Incumbent& incumbent);

  Assignment now_;
  Assignment best_;
  Tally best_tally_{INT64_MAX, 0};
  // Where `now_` may differ from `best_`. A long descent then costs no more to record than to make.
  std::vector<Variable> changed_;
  std::vector<uint32_t> is_changed_;
};

// Lists of items by key, made by calling `visit(add)` twice, where `add(key, item)` files an item.
template <class Item>
class Grouped {
 public:
  template <class Visit>
  Grouped(size_t keys, const Visit& visit) : starts_(keys + 2) {
    visit([&](size_t key, const Item&) { ++starts_[key + 2]; });
    for (size_t key = 1; key < starts_.size(); ++key) starts_[key] += starts_[key - 1];
    items_.resize(starts_.back());
    visit([&](size_t key, const Item& item) { items_[starts_[key + 1]++] = item; });
  }

  std::span<const Item> operator[](size_t key) const {
    return {items_.data() + starts_[key], items_.data() + starts_[key + 1]};
  }
  size_t item_count() const { return items_.size(); }

 private:
  std::vector<uint32_t> starts_;
  std::vector<Item> items_;
};

// For each variable, the constraints on it.
Grouped<uint32_t> constraints_by_variable(const Problem& problem);

}  // namespace gander::csp
