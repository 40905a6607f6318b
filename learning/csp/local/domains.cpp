#include "learning/csp/local/domains.hpp"

namespace gander::csp {
namespace {

// The bits of a word that stand for choices below `end`.
uint64_t bits_below(Choice end, uint32_t word) {
  if (end <= 64 * word) return 0;
  return end - 64 * word >= 64 ? ~uint64_t{0} : (uint64_t{1} << (end % 64)) - 1;
}

}  // namespace

Domains::Domains(const Problem& problem)
    : problem_(problem),
      constraints_of_(problem.variable_count(),
                      [&](const auto& add) {
                        for (uint32_t index = 0; index < problem.constraint_count(); ++index) {
                          for (const Variable variable : problem.scope(index)) add(variable, index);
                        }
                      }),
      first_word_{0},
      is_queued_(problem.constraint_count()) {
  for (Variable variable = 0; variable < problem.variable_count(); ++variable) {
    const uint32_t size = problem.domain_size(variable);
    for (uint32_t word = 0; 64 * word < size; ++word) words_.push_back(bits_below(size, word));
    first_word_.push_back(words_.size());
    sizes_.push_back(size);
  }
  for (uint32_t index = 0; index < problem.constraint_count(); ++index) {
    // A soft constraint seems to be waiting for ever, so it is never revised.
    is_queued_[index] = !problem.constraint(index).is_hard();
    enqueue(index);
  }
}

Choice Domains::any_choice(Variable variable, Random& random) const {
  uint32_t skipped = random.below(size(variable));
  Choice picked = 0;
  for_each(variable, [&](Choice choice) {
    if (skipped-- == 0) picked = choice;
  });
  return picked;
}

bool Domains::strike_out(Change change) {
  const auto [variable, word, removed] = change;
  words_[first_word_[variable] + word] &= ~removed;
  sizes_[variable] -= std::popcount(removed);
  trail_.push_back(change);
  for (const uint32_t index : constraints_of_[variable]) {
    // An inequality rules nothing out while a variable has two choices.
    if (sizes_[variable] == 1 || problem_.constraint(index).kind != Kind::not_equal) enqueue(index);
  }
  work_ += 1 + constraints_of_[variable].size() / 4;
  return sizes_[variable] > 0;
}

bool Domains::keep_range(Variable variable, Choice first, Choice end) {
  work_ += word_count(variable) / 4;
  for (uint32_t word = 0; word < word_count(variable); ++word) {
    if (!keep(variable, word, bits_below(end, word) & ~bits_below(first, word))) return false;
  }
  return true;
}

void Domains::undo(size_t mark) {
  for (; trail_.size() > mark; trail_.pop_back()) {
    const auto [variable, word, removed] = trail_.back();
    words_[first_word_[variable] + word] |= removed;
    sizes_[variable] += std::popcount(removed);
  }
  for (const uint32_t index : queue_) is_queued_[index] = 0;
  queue_.clear();
}

}  // namespace gander::csp
