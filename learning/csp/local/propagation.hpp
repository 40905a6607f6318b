#pragma once

#include <bit>
#include <cstdint>
#include <deque>
#include <optional>
#include <utility>
#include <vector>

#include "learning/csp/local/engine.hpp"

namespace gander::csp {

// The choices that are left to each variable, and the rules that strike out those that no solution of the
// hard constraints can use. Every change can be undone.
class Propagation {
 public:
  explicit Propagation(const Problem& problem);

  uint32_t size(Variable variable) const { return sizes_[variable]; }
  bool has(Variable variable, Choice choice) const {
    return (words(variable)[choice / 64] >> (choice % 64) & 1) != 0;
  }
  Choice lowest(Variable variable) const;
  Choice highest(Variable variable) const;
  Choice any_choice(Variable variable, Random& random) const;

  template <class Visit>
  void for_each(Variable variable, const Visit& visit) const {
    for (uint32_t word = 0; word < word_count(variable); ++word) {
      for (uint64_t bits = words(variable)[word]; bits != 0; bits &= bits - 1) {
        visit(Choice{64 * word + std::countr_zero(bits)});
      }
    }
  }

  // Each returns false if it leaves the variable without a choice.
  bool remove(Variable variable, Choice choice);
  bool fix(Variable variable, Choice choice) { return keep_range(variable, choice, choice + 1); }

  bool is_settled() const { return queue_.empty(); }
  // Applies the rule of one waiting constraint. Returns that constraint if it cannot hold.
  std::optional<uint32_t> revise_next(Turn& turn);

  size_t mark() const { return trail_.size(); }
  // Goes back to a mark that was made when it was settled.
  void undo(size_t mark);

 private:
  struct Change {
    Variable variable;
    uint32_t word;
    uint64_t removed;
  };

  const uint64_t* words(Variable variable) const { return &words_[first_word_[variable]]; }
  uint32_t word_count(Variable variable) const { return first_word_[variable + 1] - first_word_[variable]; }
  bool keep(Variable variable, uint32_t word, uint64_t mask);
  bool keep_range(Variable variable, Choice first, Choice end);
  void enqueue(uint32_t constraint);

  bool revise(uint32_t constraint);
  bool revise_clause(uint32_t constraint);
  bool revise_pair(uint32_t constraint, size_t side);
  bool revise_table(uint32_t constraint);
  bool revise_linear(uint32_t constraint);
  bool revise_all_different(uint32_t constraint);
  bool revise_by_trial(uint32_t constraint);
  void clear_supports(std::span<const Variable> scope);
  void support(Variable variable, Choice choice);
  bool keep_supported(std::span<const Variable> scope);

  const Problem& problem_;
  Grouped<uint32_t> constraints_of_;
  std::vector<uint32_t> first_word_;
  std::vector<uint64_t> words_;
  std::vector<uint32_t> sizes_;
  std::vector<Change> trail_;
  std::deque<uint32_t> queue_;
  std::vector<uint8_t> is_queued_;
  uint64_t work_ = 0;

  std::vector<uint64_t> supports_;  // Laid out like `words_`.
  Assignment trial_;
  std::vector<std::pair<int64_t, Variable>> takers_;
  std::vector<std::pair<int64_t, int64_t>> ranges_;
  Jagged<Choice> options_;
  std::vector<uint32_t> places_;
};

}  // namespace gander::csp
