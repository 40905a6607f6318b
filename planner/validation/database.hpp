#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <vector>

#include "pddl/task.hpp"
#include "planner/validation/relation.hpp"

namespace gander::planner::validation {

// The objects that a variable may stand for.
struct Extent {
  std::vector<pddl::ObjectId> objects;
  std::vector<bool> has;  // By object.
};

// The state that a plan has reached. It loads only the predicates and types that are asked for.
class Database {
 public:
  explicit Database(const pddl::Task& task)
      : task_(task), relations_(task.initial_atoms.size()), changed_at_(relations_.size()) {}

  const pddl::Task& task() const { return task_; }

  Relation& operator[](pddl::PredicateId predicate) {
    std::unique_ptr<Relation>& relation = relations_[predicate];
    if (!relation)
      relation = std::make_unique<Relation>(task_.initial_atoms[predicate], task_.objects.size());
    return *relation;
  }

  const Extent& extent(const std::vector<pddl::TypeId>& types) {
    const auto [place, is_new] = extents_.try_emplace(types);
    Extent& extent = place->second;
    if (is_new) {
      extent.objects = pddl::objects_of_types(task_, types);
      extent.has.resize(task_.objects.size());
      for (const pddl::ObjectId object : extent.objects) extent.has[object] = true;
    }
    return extent;
  }

  // A clock that ticks with each change tells which derived predicates are out of date.
  uint64_t now() const { return now_; }
  uint64_t changed_at(pddl::PredicateId predicate) const { return changed_at_[predicate]; }
  void note_change(pddl::PredicateId predicate) { changed_at_[predicate] = ++now_; }

 private:
  const pddl::Task& task_;
  std::vector<std::unique_ptr<Relation>> relations_;
  std::map<std::vector<pddl::TypeId>, Extent> extents_;
  std::vector<uint64_t> changed_at_;
  uint64_t now_ = 0;
};

}  // namespace gander::planner::validation
