#include "planner/state/focus.hpp"

#include <algorithm>
#include <utility>

namespace gander::planner {
namespace {

// Of one object, predicate and position. So few make a close link, and of more it follows so many.
constexpr size_t kAtomsFollowed = 4;
// A static predicate with more atoms than this for each object leads everywhere, and is dear to index.
constexpr size_t kDenseAtoms = 16;
constexpr int kCloseRings = 3;

}  // namespace

Focus::Focus(LiftedWorld& world)
    : world_(world),
      database_(world.database_),
      goal_(world.goal()),
      goals_of_object_(world.task().objects.size()),
      is_member_(goals_of_object_.size()) {
  for (uint32_t number = 0; number < database_.domain().predicates.size(); ++number) {
    const pddl::Predicate& predicate = database_.domain().predicates[number];
    const bool is_dense = database_.task().initial_atoms[number].count > kDenseAtoms * is_member_.size();
    if (predicate.arity < 2 || (predicate.is_static && is_dense)) continue;
    for (uint32_t position = 0; position < predicate.arity; ++position)
      links_.push_back({&database_.index(PredicateId{number}, {position}), predicate.arity});
  }
  for (uint32_t number = 0; number < goal_.literals().size(); ++number) {
    for (const ObjectId object : database_.atoms().arguments(goal_.literals()[number].atom()))
      goals_of_object_[object].push_back(number);
  }
}

void Focus::move_to(std::span<const ObjectId> centre, Size size, uint64_t seed, Budget& budget) {
  size_ = size;
  random_ = Random(seed);
  for (const ObjectId object : members_) is_member_[object] = 0;
  members_.clear();
  add(centre);
  const auto spread = [&](size_t first, bool is_close) {
    const size_t end = members_.size();
    for (size_t next = first; next < end && members_.size() < size.objects; ++next) {
      add_neighbours(members_[next], is_close);
      budget.spend(5 + 2 * links_.size());
    }
    return end;
  };
  // Close links go first, since the others lead to hubs.
  size_t ring = 0;
  for (int left = kCloseRings; left > 0; --left) ring = spread(ring, true);
  spread(spread(0, false), true);
}

void Focus::add(Tuple objects) {
  for (const ObjectId object : objects) {
    if (std::exchange(is_member_[object], 1) == 0) members_.push_back(object);
  }
}

void Focus::add_neighbours(ObjectId object, bool is_close) {
  const auto follow = [&](size_t count, const auto& visit) {
    if (is_close != (count <= kAtomsFollowed)) return;
    const size_t first = random_.below(count);
    for (size_t number = 0; number < std::min(count, kAtomsFollowed); ++number)
      visit((first + number) % count);
  };
  const std::vector<uint32_t>& goals = goals_of_object_[object];
  follow(goals.size(), [&](size_t number) {
    const Flip goal = goal_.literals()[goals[number]];
    if (database_.holds(goal.atom()) != goal.becomes_true()) add(database_.atoms().arguments(goal.atom()));
  });
  for (const Link link : links_) {
    const auto rows = database_.lookup(*link.index, Everywhere{object});
    const size_t stride = link.arity + 1;
    follow(rows.size() / stride, [&](size_t row) { add(rows.subspan(row * stride + 1, link.arity)); });
  }
}

}  // namespace gander::planner
