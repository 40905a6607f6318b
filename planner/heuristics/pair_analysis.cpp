#include "planner/heuristics/pair_analysis.hpp"

#include <algorithm>
#include <array>

namespace gander::planner {
namespace {

// Later passes rarely find more.
constexpr int kMaxPasses = 5;

bool has(const std::vector<AtomId>& atoms, AtomId atom) {
  return std::ranges::find(atoms, atom) != atoms.end();
}

}  // namespace

PairAnalysis::PairAnalysis(const GroundTask& task, Truth start)
    : task_(task),
      start_(task.basic_atom_count),
      is_useless_(task.action_count()),
      possible_(task.basic_atom_count, ~start_),
      changed_at_(task.basic_atom_count) {
  for (uint32_t atom = 0; atom < task.basic_atom_count; ++atom) start_[atom] = start[atom] != 0;
}

void PairAnalysis::describe(uint32_t action) {
  // Each is indexed by a truth value.
  std::array<std::vector<AtomId>, 2> needed;
  std::array<std::vector<AtomId>, 2> caused;
  for (const Fact fact : task_.preconditions[action]) {
    if (fact.atom() < task_.basic_atom_count) needed[fact.becomes_true()].push_back(fact.atom());
  }
  for (const Fact fact : task_.effects[action]) caused[fact.becomes_true()].push_back(fact.atom());
  auto [false_after, true_after] = caused;
  for (const ConditionalEffect& effect : task_.conditional_effects[action]) {
    for (const Fact fact : effect.facts) caused[fact.becomes_true()].push_back(fact.atom());
  }
  std::erase_if(false_after, [&](AtomId atom) { return has(caused[1], atom); });
  for (const AtomId atom : needed[1]) {
    if (!has(caused[0], atom)) true_after.push_back(atom);
  }
  before_.true_atoms.push_back(needed[1]);
  before_.false_atoms.push_back(needed[0]);
  before_.own_atoms.push_back(caused[0]);
  after_.true_atoms.push_back(true_after);
  after_.false_atoms.push_back(false_after);
  after_.own_atoms.push_back(caused[1]);
}

bool PairAnalysis::run(Budget& budget) {
  for (size_t action = before_.true_atoms.size(); action < task_.action_count(); ++action) {
    if (budget.exhausted()) return false;
    describe(action);
    budget.spend(30 + task_.conditional_effects[action].size());
  }
  while (!is_done_) {
    if (budget.exhausted()) return false;
    if (reached_.empty()) {
      start_pass();
      budget.spend(possible_.size() * (10 + start_.num_blocks() / 2));
    }
    if (clock_ - last_change_ >= task_.action_count()) {
      finish_pass();
      continue;
    }
    ++clock_;
    if (!is_useless_[next_action_]) cross(next_action_, budget);
    next_action_ = (next_action_ + 1) % task_.action_count();
  }
  return true;
}

void PairAnalysis::start_pass() {
  reached_atoms_ = start_;
  if (!is_forward()) {
    reached_atoms_.set();
    for (const Fact fact : task_.goal) {
      if (fact.atom() >= task_.basic_atom_count) continue;
      if (fact.becomes_true()) {
        reached_atoms_ &= possible_[fact.atom()];
      } else {
        reached_atoms_.reset(fact.atom());
      }
    }
  }
  reached_ = possible_;
  for (size_t atom = 0; atom < reached_.size(); ++atom) {
    reached_[atom] &= reached_atoms_;
    if (!reached_atoms_[atom]) reached_[atom].reset();
  }
  is_crossed_.assign(task_.action_count(), false);
  last_change_ = clock_;
  std::ranges::fill(changed_at_, clock_ + 1);
}

void PairAnalysis::finish_pass() {
  is_crossed_.flip();
  const bool found_nothing = pass_ > 0 && is_crossed_ == is_useless_ && reached_ == possible_;
  is_useless_ = is_crossed_;
  possible_ = std::move(reached_);
  reached_.clear();
  is_done_ = ++pass_ == kMaxPasses || found_nothing;
}

void PairAnalysis::cross(uint32_t action, Budget& budget) {
  const Side& from = is_forward() ? before_ : after_;
  const Side& to = is_forward() ? after_ : before_;
  const auto needed = from.true_atoms[action];
  budget.spend(1 + needed.size() / 8);
  const auto has_changed = [&](AtomId atom) { return changed_at_[atom] + task_.action_count() >= clock_; };
  if (!needed.empty() && std::ranges::none_of(needed, has_changed)) return;
  if (!std::ranges::all_of(needed, [&](AtomId atom) { return reached_atoms_[atom]; })) return;

  budget.spend((needed.size() + to.true_atoms[action].size() + 2) * (1 + start_.num_blocks() / 16));
  companions_ = reached_atoms_;
  const auto are_companions = [&](std::span<const AtomId> atoms) {
    return std::ranges::all_of(atoms, [&](AtomId atom) { return companions_[atom]; });
  };
  for (const AtomId atom : needed) companions_ &= reached_[atom];
  for (const AtomId atom : from.false_atoms[action]) companions_.reset(atom);
  if (!are_companions(needed)) return;
  for (const AtomId atom : to.own_atoms[action]) companions_.set(atom);
  for (const AtomId atom : to.false_atoms[action]) companions_.reset(atom);
  for (const AtomId atom : to.true_atoms[action]) companions_ &= possible_[atom];
  if (!are_companions(to.true_atoms[action])) return;

  is_crossed_[action] = true;
  for (const AtomId atom : to.own_atoms[action]) {
    if (companions_[atom]) reach(atom, companions_, budget);
  }
}

void PairAnalysis::reach(AtomId atom, const AtomSet& companions, Budget& budget) {
  gained_ = companions;
  gained_ &= possible_[atom];
  gained_ -= reached_[atom];
  uint64_t work = 4 + start_.num_blocks() / 4;
  for (size_t other = gained_.find_first(); other != AtomSet::npos;
       other = gained_.find_next(other), ++work) {
    reached_atoms_.set(atom);
    reached_[atom].set(other);
    reached_[other].set(atom);
    last_change_ = changed_at_[atom] = changed_at_[other] = clock_;
  }
  budget.spend(work);
}

bool PairAnalysis::is_dead_end(Truth truth, std::span<const Flip> flips, Budget& budget) const {
  budget.spend(start_.size() / 16);
  for (uint32_t other = 0; other < start_.size(); ++other) {
    if (truth[other] == 0) continue;
    for (const Flip flip : flips) {
      if (flip.becomes_true() && flip.atom() < start_.size() && !possible_[flip.atom()][other]) return true;
    }
  }
  return false;
}

}  // namespace gander::planner
