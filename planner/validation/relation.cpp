#include "planner/validation/relation.hpp"

namespace gander::planner::validation {

Relation::Relation(const pddl::Tuples& atoms, size_t object_count)
    : tuples_(atoms),
      object_count_(object_count),
      is_true_(atoms.count),
      rows_(atoms.count, ByTuple{&tuples_}, ByTuple{&tuples_}),
      indexes_(atoms.arity + 1) {
  for (uint32_t row = 0; row < atoms.count; ++row) is_true_[row] = rows_.insert(row).second;
  size_ = rows_.size();
}

bool Relation::insert(Tuple tuple) {
  auto found = rows_.find(tuple);
  if (found == rows_.end()) {
    tuples_.push_back(tuple);
    is_true_.push_back(false);
    found = rows_.insert(static_cast<uint32_t>(tuples_.count - 1)).first;
  }
  if (is_true_[*found]) return false;
  is_true_[*found] = true;
  ++size_;
  for (const uint32_t position : indexed_) enter(position, *found);
  return true;
}

bool Relation::erase(Tuple tuple) {
  const auto found = rows_.find(tuple);
  if (found == rows_.end() || !is_true_[*found]) return false;
  is_true_[*found] = false;
  --size_;
  for (const uint32_t position : indexed_) {
    std::vector<uint32_t>& rows = bucket(position, *found);
    std::vector<uint32_t>& places = indexes_[position].places;
    places[rows.back()] = places[*found];
    rows[places[*found]] = rows.back();
    rows.pop_back();
  }
  return true;
}

void Relation::clear() {
  for (const uint32_t position : indexed_) {
    for (uint32_t row = 0; row < tuples_.count; ++row) bucket(position, row).clear();
  }
  rows_.clear();
  is_true_.clear();
  tuples_.objects.clear();
  tuples_.count = 0;
  size_ = 0;
}

Relation::Index& Relation::index(uint32_t position) {
  Index& wanted = indexes_[position];
  if (wanted.buckets.empty()) {
    wanted.buckets.resize(position < tuples_.arity ? object_count_ : 1);
    indexed_.push_back(position);
    for (uint32_t row = 0; row < tuples_.count; ++row) {
      if (is_true_[row]) enter(position, row);
    }
  }
  return wanted;
}

std::vector<uint32_t>& Relation::bucket(uint32_t position, uint32_t row) {
  return indexes_[position].buckets[position < tuples_.arity ? uint32_t{tuples_[row][position]} : 0];
}

void Relation::enter(uint32_t position, uint32_t row) {
  std::vector<uint32_t>& rows = bucket(position, row);
  indexes_[position].places.resize(tuples_.count);
  indexes_[position].places[row] = rows.size();
  rows.push_back(row);
}

}  // namespace gander::planner::validation
