#include "planner/heuristics/landmarks.hpp"

#include <algorithm>
#include <functional>
#include <utility>

namespace gander::planner {
namespace {

constexpr uint32_t kNone = UINT32_MAX;
constexpr size_t kMaxLabelWords = size_t{1} << 23;

uint64_t bit_of(size_t index) {
  return uint64_t{1} << (index % 64);
}

}  // namespace

LandmarkFinder::LandmarkFinder(const Relaxation& relaxation, Truth truth,
                               std::span<const Proposition> subgoals)
    : relaxation_(relaxation),
      candidate_of_(relaxation.proposition_count(), kNone),
      is_initial_(relaxation.proposition_count()),
      is_reached_(relaxation.proposition_count()) {
  for (Proposition proposition = 0; proposition <= relaxation.always(); ++proposition) {
    if (relaxation.is_fact(proposition) && !holds_in(truth, relaxation.facts[proposition])) continue;
    is_initial_[proposition] = true;
    queue_.push_back(proposition);
  }
  is_queued_ = is_initial_;

  const size_t most_candidates = 64 * (kMaxLabelWords / relaxation.proposition_count());
  for (const Proposition subgoal : subgoals) {
    if (!relaxation.is_fact(subgoal) || is_initial_[subgoal] || candidates_.size() == most_candidates)
      continue;
    candidate_of_[subgoal] = candidates_.size();
    candidates_.push_back(subgoal);
  }
  words_ = candidates_.size() / 64 + 1;
  labels_.assign(relaxation.proposition_count() * words_, ~uint64_t{0});
  for (const Proposition proposition : queue_) std::ranges::fill(label(proposition), 0);
  for (Operator op = 0; op < relaxation.operator_count(); ++op) {
    missing_.push_back(relaxation.preconditions[op].size());
  }
}

bool LandmarkFinder::run(Budget& budget) {
  while (!queue_.empty()) {
    if (budget.exhausted()) return false;
    const Proposition proposition = queue_.front();
    queue_.pop_front();
    is_queued_[proposition] = false;
    const bool is_new = !is_reached_[proposition];
    is_reached_[proposition] = true;
    for (const Operator op : relaxation_.consumers[proposition]) {
      if (is_new) --missing_[op];
      if (missing_[op] > 0) continue;
      propagate(op);
      budget.spend((relaxation_.preconditions[op].size() + relaxation_.effects[op].size()) *
                   (1 + words_ / 16));
    }
  }
  return true;
}

void LandmarkFinder::propagate(Operator op) {
  scratch_.assign(words_, 0);
  for (const Proposition precondition : relaxation_.preconditions[op]) {
    std::ranges::transform(scratch_, label(precondition), scratch_.begin(), std::bit_or());
    if (const uint32_t own = candidate_of_[precondition]; own != kNone) scratch_[own / 64] |= bit_of(own);
  }
  for (const Proposition effect : relaxation_.effects[op]) {
    uint64_t lost = 0;
    const std::span<uint64_t> words = label(effect);
    for (size_t word = 0; word < words.size(); ++word) {
      lost |= words[word] & ~scratch_[word];
      words[word] &= scratch_[word];
    }
    // A label has a spare bit, so the first visit always loses one.
    if (lost == 0 || is_queued_[effect]) continue;
    is_queued_[effect] = true;
    queue_.push_back(effect);
  }
}

bool LandmarkFinder::passes_through(Proposition proposition, uint32_t candidate) const {
  return (labels_[proposition * words_ + candidate / 64] & bit_of(candidate)) != 0;
}

// The facts that all operators need which can be the first to achieve the landmark.
std::vector<Proposition> LandmarkFinder::needs_of(Proposition landmark) const {
  const uint32_t candidate = candidate_of_[landmark];
  if (candidate == kNone) return {};
  const auto comes_later = [&](Proposition other) {
    return other == landmark || passes_through(other, candidate);
  };
  std::vector<Proposition> shared;
  bool is_first = true;
  for (const Operator op : relaxation_.achievers[landmark]) {
    const auto preconditions = relaxation_.preconditions[op];
    if (missing_[op] > 0 || std::ranges::any_of(preconditions, comes_later)) continue;
    if (std::exchange(is_first, false)) {
      shared.assign(preconditions.begin(), preconditions.end());
    } else {
      std::erase_if(shared, [&](Proposition need) { return std::ranges::count(preconditions, need) == 0; });
    }
  }
  std::erase_if(shared, [&](Proposition need) { return !relaxation_.is_fact(need); });
  return shared;
}

std::vector<Landmark> LandmarkFinder::landmarks() const {
  std::vector<Landmark> result;
  std::vector<Proposition> propositions;
  std::vector<uint32_t> landmark_of(relaxation_.proposition_count(), kNone);
  const auto add = [&](Proposition proposition) {
    if (landmark_of[proposition] == kNone) {
      landmark_of[proposition] = result.size();
      result.push_back({relaxation_.facts[proposition]});
      propositions.push_back(proposition);
    }
    return landmark_of[proposition];
  };
  std::vector<uint64_t> before_goal(words_);
  for (const Proposition goal : relaxation_.goal) {
    const uint32_t landmark = add(goal);
    result[landmark].is_goal = true;
    for (size_t word = 0; word < words_; ++word) before_goal[word] |= labels_[goal * words_ + word];
  }
  for (uint32_t candidate = 0; candidate < candidates_.size(); ++candidate) {
    if ((before_goal[candidate / 64] & bit_of(candidate)) != 0) add(candidates_[candidate]);
  }
  for (size_t landmark = 0; landmark < result.size(); ++landmark) {
    for (const Proposition need : needs_of(propositions[landmark])) {
      const uint32_t earlier = add(need);
      result[landmark].needs.push_back(earlier);
    }
  }
  return result;
}

LandmarkCount::LandmarkCount(std::vector<Landmark> landmarks)
    : landmarks_(std::move(landmarks)), words_(landmarks_.size() / 64 + 1) {}

uint32_t LandmarkCount::add_path(uint32_t parent, Truth truth, Budget& budget) {
  const size_t start = achieved_.size();
  achieved_.resize(start + words_);
  uint64_t* const achieved = &achieved_[start];
  if (start > 0) std::copy_n(&achieved_[parent * words_], words_, achieved);

  is_wanted_.assign(landmarks_.size(), 0);
  for (size_t index = 0; index < landmarks_.size(); ++index) {
    const Landmark& landmark = landmarks_[index];
    if (holds_in(truth, landmark.fact)) {
      achieved[index / 64] |= bit_of(index);
    } else if ((achieved[index / 64] & bit_of(index)) == 0) {
      is_wanted_[index] = 1;
      for (const uint32_t need : landmark.needs) is_wanted_[need] = 1;
    } else if (landmark.is_goal) {
      is_wanted_[index] = 1;
    }
  }
  uint32_t count = 0;
  for (size_t index = 0; index < landmarks_.size(); ++index) {
    count += is_wanted_[index] & static_cast<uint8_t>(!holds_in(truth, landmarks_[index].fact));
  }
  budget.spend(2 + landmarks_.size() / 2);
  return count;
}

}  // namespace gander::planner
