#include "planner/search/pair_novelty.hpp"

#include <algorithm>
#include <bit>

namespace gander::planner {
namespace {

constexpr size_t kMaxBytes = size_t{128} << 20;

}  // namespace

int PairNovelty::rate(uint64_t group, std::span<const uint8_t> truth, std::span<const Flip> flips,
                      Budget& budget) {
  int novelty = 3;
  Table& table = tables_[group];
  if (table.empty()) {
    if (bytes_ > kMaxBytes) return novelty;
    table.resize(atom_count_);
    bytes_ += atom_count_ * sizeof(Table::value_type);
  }

  state_.assign(words_, 0);
  fresh_.clear();
  for (uint32_t atom = 0; atom < atom_count_; ++atom) {
    if (truth[atom] == 0) continue;
    state_[atom / 64] |= uint64_t{1} << (atom % 64);
    if (flips.empty()) fresh_.push_back(atom);
  }
  for (const Flip flip : flips) {
    if (flip.becomes_true() && flip.atom() < atom_count_) fresh_.push_back(flip.atom());
  }
  budget.spend(5 + atom_count_ / 10 + fresh_.size() * (1 + words_ / 8));

  for (const uint32_t atom : fresh_) {
    std::vector<uint64_t>& row = table[atom];
    if (row.empty()) {
      if (bytes_ > kMaxBytes) continue;
      bytes_ += words_ * sizeof(uint64_t);
      row = state_;
      novelty = 1;
      continue;
    }
    for (size_t word = 0; word < words_; ++word) {
      // A pair is noted in the row of only one of its atoms at first, so the other row has a say.
      for (uint64_t unseen = state_[word] & ~row[word]; unseen != 0 && novelty > 2; unseen &= unseen - 1) {
        const std::vector<uint64_t>& other = table[64 * word + std::countr_zero(unseen)];
        if (other.empty() || (other[atom / 64] >> (atom % 64) & 1) == 0) novelty = 2;
      }
      row[word] |= state_[word];
    }
  }
  return novelty;
}

}  // namespace gander::planner
