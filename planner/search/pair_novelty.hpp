#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <cstdint>
#include <span>
#include <vector>

#include "base/budget.hpp"
#include "planner/state/world.hpp"

namespace gander::planner {

// The novelty of Lipovetzky and Geffner: 1 for a state with an atom that no earlier state of its group had, 2
// for one with such a pair of atoms, and otherwise 3. Once the tables have used up their memory, states that
// would need more of it count as having nothing new.
class PairNovelty {
 public:
  explicit PairNovelty(size_t atom_count) : atom_count_(atom_count), words_(atom_count / 64 + 1) {}

  // Rates a state and records it. If `flips` led to it from a state of the same group, pass them: only pairs
  // with their atoms can be new. Otherwise pass none.
  int rate(uint64_t group, std::span<const uint8_t> truth, std::span<const Flip> flips, Budget& budget);

 private:
  // For each atom, the bit set of those seen with it. A row is empty until its atom is seen.
  using Table = std::vector<std::vector<uint64_t>>;

  size_t atom_count_;
  size_t words_;
  size_t bytes_ = 0;
  boost::unordered_flat_map<uint64_t, Table> tables_;
  std::vector<uint64_t> state_;
  std::vector<uint32_t> fresh_;
};

}  // namespace gander::planner
