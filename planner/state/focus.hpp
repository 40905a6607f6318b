#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/budget.hpp"
#include "base/random.hpp"
#include "planner/state/lifted_world.hpp"

namespace gander::planner {

// A few dozen objects that a search attends to for now. Wherever a join has many ways on, it then takes only
// those among these objects and a random few of the others. So a step costs about the same in a task of any
// size, but successors are missed.
class Focus {
 public:
  struct Size {
    size_t objects;
    size_t strangers;  // Ways outside the focus that each wide choice takes.
  };

  explicit Focus(LiftedWorld& world);

  // Attends to these objects, and to those that a few true atoms or unmet goals lead to.
  void move_to(std::span<const ObjectId> centre, Size size, uint64_t seed, Budget& budget);

  // The world lists its successors through this focus while `search` runs.
  template <class Search>
  auto during(const Search& search) {
    world_.focus_ = this;
    auto result = search();
    world_.focus_ = nullptr;
    return result;
  }

  static bool is_wide(size_t ways) { return ways > kWideChoice; }
  bool contains(ObjectId object) const { return is_member_[object] != 0; }

  enum class Way { closed, taken, last };

  // Offers `take` the ways that `is_within` accepts, and others until it has taken a few.
  // Returns false if one was the last.
  template <class IsWithin, class Take>
  bool thin(size_t ways, const IsWithin& is_within, const Take& take) {
    size_t way = random_.below(ways);
    size_t strangers = 0;
    for (size_t left = ways; left > 0; --left, way = way + 1 == ways ? 0 : way + 1) {
      const bool is_stranger = !is_within(way);
      if (is_stranger && strangers == size_.strangers) continue;
      const Way outcome = take(way);
      if (outcome == Way::last) return false;
      strangers += static_cast<size_t>(is_stranger && outcome == Way::taken);
    }
    return true;
  }

 private:
  static constexpr size_t kWideChoice = 16;

  struct Link {
    Index* index;
    uint32_t arity;
  };

  void add(Tuple objects);
  void add_neighbours(ObjectId object, bool is_close);

  LiftedWorld& world_;
  Database& database_;
  const Goal& goal_;
  Size size_{};
  Random random_{0};
  std::vector<Link> links_;
  std::vector<std::vector<uint32_t>> goals_of_object_;
  std::vector<ObjectId> members_;
  std::vector<uint8_t> is_member_;
};

}  // namespace gander::planner
