#pragma once

#include <boost/unordered/unordered_flat_set.hpp>

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "base/hash.hpp"
#include "pddl/task.hpp"

namespace gander::planner::validation {

using Tuple = std::span<const pddl::ObjectId>;
using Rows = std::span<const uint32_t>;

// The true atoms of one predicate. An atom keeps its row while it is false, until `clear`.
class Relation {
 public:
  Relation(const pddl::Tuples& atoms, size_t object_count);
  Relation(const Relation&) = delete;
  Relation& operator=(const Relation&) = delete;

  size_t size() const { return size_; }
  Tuple operator[](uint32_t row) const { return tuples_[row]; }
  bool contains(Tuple tuple) const {
    const auto found = rows_.find(tuple);
    return found != rows_.end() && is_true_[*found];
  }

  // These say whether anything changed.
  bool insert(Tuple tuple);
  bool erase(Tuple tuple);
  void clear();

  // The rows of true atoms, valid until the next change. Without `erase`, they are in order of insertion.
  Rows all_rows() { return index(tuples_.arity).buckets.front(); }
  Rows rows_with(uint32_t position, pddl::ObjectId object) { return index(position).buckets[object]; }

 private:
  // Lets the set store row numbers, yet hash and compare their tuples.
  struct ByTuple {
    using is_transparent = void;
    using is_avalanching = void;

    Tuple tuple(uint32_t row) const { return (*tuples)[row]; }
    static Tuple tuple(Tuple itself) { return itself; }
    size_t operator()(const auto& key) const { return combine_all(0, tuple(key)); }
    bool operator()(const auto& left, const auto& right) const {
      return std::ranges::equal(tuple(left), tuple(right));
    }

    const pddl::Tuples* tuples;
  };

  // The true rows by their object in one position. The position after the last has a single bucket.
  struct Index {
    std::vector<std::vector<uint32_t>> buckets;
    std::vector<uint32_t> places;  // By row, where it is in its bucket.
  };

  Index& index(uint32_t position);
  std::vector<uint32_t>& bucket(uint32_t position, uint32_t row);
  void enter(uint32_t position, uint32_t row);

  pddl::Tuples tuples_;
  size_t object_count_;
  size_t size_ = 0;
  std::vector<bool> is_true_;
  boost::unordered_flat_set<uint32_t, ByTuple, ByTuple> rows_;
  std::vector<Index> indexes_;     // By position. Only quantifiers need them, so each is built on first use.
  std::vector<uint32_t> indexed_;  // The positions whose index is built.
};

}  // namespace gander::planner::validation
