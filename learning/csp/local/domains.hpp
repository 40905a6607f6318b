#pragma once

#include <bit>
#include <cstdint>
#include <deque>
#include <utility>
#include <vector>

#include "base/random.hpp"
#include "learning/csp/problem/problem.hpp"
#include "learning/graph/lists.hpp"

namespace gander::csp {

// The choices that are left to each variable, as bits. Every loss can be undone, and makes the hard
// constraints on that variable wait for a new look. At first all of those wait.
class Domains {
 public:
  explicit Domains(const Problem& problem);

  uint32_t size(Variable variable) const { return sizes_[variable]; }
  bool has(Variable variable, Choice choice) const {
    return (words(variable)[choice / 64] >> (choice % 64) & 1) != 0;
  }
  Choice lowest(Variable variable) const {
    uint32_t word = 0;
    while (words(variable)[word] == 0) ++word;
    return 64 * word + std::countr_zero(words(variable)[word]);
  }
  Choice highest(Variable variable) const {
    uint32_t word = word_count(variable) - 1;
    while (words(variable)[word] == 0) --word;
    return 64 * word + 63 - std::countl_zero(words(variable)[word]);
  }
  Choice any_choice(Variable variable, Random& random) const;

  template <class Visit>
  void for_each(Variable variable, const Visit& visit) const {
    for (uint32_t word = 0; word < word_count(variable); ++word) {
      for (uint64_t bits = words(variable)[word]; bits != 0; bits &= bits - 1) {
        visit(Choice{64 * word + std::countr_zero(bits)});
      }
    }
  }

  // Like `keep` and `keep_range`, these return false if they leave the variable without a choice.
  bool remove(Variable variable, Choice choice) {
    return keep(variable, choice / 64, ~(uint64_t{1} << (choice % 64)));
  }
  bool fix(Variable variable, Choice choice) { return keep_range(variable, choice, choice + 1); }

  bool is_settled() const { return queue_.empty(); }

  size_t mark() const { return trail_.size(); }
  // Goes back to a mark that was made when it was settled.
  void undo(size_t mark);

 protected:
  size_t all_words() const { return words_.size(); }
  uint32_t first_word(Variable variable) const { return first_word_[variable]; }
  const uint64_t* words(Variable variable) const { return &words_[first_word_[variable]]; }
  uint32_t word_count(Variable variable) const { return first_word_[variable + 1] - first_word_[variable]; }

  bool keep(Variable variable, uint32_t word, uint64_t mask) {
    const uint64_t removed = words(variable)[word] & ~mask;
    return removed == 0 || strike_out({variable, word, removed});
  }
  bool keep_range(Variable variable, Choice first, Choice end);

  uint32_t next_waiting() const { return queue_.front(); }
  void stop_waiting() {
    is_queued_[queue_.front()] = 0;
    queue_.pop_front();
  }
  uint64_t take_work() { return std::exchange(work_, 0); }

 private:
  struct Change {
    Variable variable;
    uint32_t word;
    uint64_t removed;
  };

  bool strike_out(Change change);
  void enqueue(uint32_t constraint) {
    if (std::exchange(is_queued_[constraint], 1) == 0) queue_.push_back(constraint);
  }

  const Problem& problem_;
  learning::Grouped<uint32_t> constraints_of_;
  std::vector<uint32_t> first_word_;
  std::vector<uint64_t> words_;
  std::vector<uint32_t> sizes_;
  std::vector<Change> trail_;
  std::deque<uint32_t> queue_;
  std::vector<uint8_t> is_queued_;
  uint64_t work_ = 0;
};

}  // namespace gander::csp
