#include "learning/csp/local/portfolio.hpp"

#include <algorithm>
#include <vector>

#include "base/hash.hpp"
#include "learning/csp/local/engines.hpp"

namespace gander::csp {
namespace {

constexpr uint64_t kUnlimited = Budget::kUnlimited;

struct Member {
  std::unique_ptr<Engine> (*make)(const Problem&, uint64_t);
  uint64_t share;
  std::unique_ptr<Engine> engine;  // Made at its first turn, which an easy problem never reaches.
};

struct Shape {
  bool has_hard = false;
  bool has_soft = false;
  bool is_clausal = true;
  bool is_cut = true;
  bool is_colouring = true;
  uint64_t size;

  explicit Shape(const Problem& problem) : size(values_in_scopes(problem)) {
    for (size_t index = 0; index < problem.constraint_count(); ++index) {
      const auto [weight, detail, kind] = problem.constraint(index);
      (weight == kHard ? has_hard : has_soft) = true;
      is_clausal = is_clausal && kind == Kind::clause;
      is_cut = is_cut && (kind == Kind::equal || kind == Kind::not_equal) && weight != kHard &&
               weight <= INT32_MAX;
      is_colouring = is_colouring && kind == Kind::not_equal && weight == kHard;
    }
    for (Variable variable = 0; variable < problem.variable_count(); ++variable) {
      const uint32_t choices = problem.domain_size(variable);
      is_clausal = is_clausal && choices == 2;
      is_cut = is_cut && choices == 2;
      is_colouring = is_colouring && choices == problem.domain_size(0);
    }
  }
};

std::vector<Member> choose_members(const Problem& problem, const Shape& shape, bool may_backtrack) {
  std::vector<Member> members;
  const auto add = [&](auto make, uint64_t share) { members.push_back({make, share}); };
  uint64_t backtracking_share = 1;
  if (shape.is_clausal && shape.has_soft) {
    add(make_clause_annealing, 8);
    add(make_clause_weighting, shape.has_hard ? 8 : 1);
  } else if (shape.is_clausal) {
    // Weights need far fewer flips on small formulas, and lose their way on large random ones.
    const bool is_small = problem.variable_count() <= 500;
    add(make_clause_weighting, is_small ? 16 : 6);
    add(make_clause_walk, is_small ? 2 : 10);
  } else if (shape.is_cut) {
    add(make_cut_annealing, 8);
  } else if (shape.is_colouring) {
    add(make_weighted_tabu, 6);
    // Breeding copies whole colourings all the time, which does not pay on huge graphs.
    const bool can_breed = problem.domain_size(0) >= 2 && problem.domain_size(0) <= 2000;
    if (can_breed && problem.variable_count() <= 20'000) add(make_colour_breeding, 14);
  } else if (suits_pair_walk(problem)) {
    add(make_pair_walk, 16);
    add(make_weighted_tabu, 2);
  } else {
    add(make_weighted_tabu, 4);
    backtracking_share = 8;
  }
  if (may_backtrack && shape.has_hard) add(make_backtracking, backtracking_share);
  return members;
}

// What is left of a run, or what a round has used.
struct Allowance {
  uint64_t work = 0;
  uint64_t steps = 0;
  double seconds = 0;
};

// Engines take turns. Where there is a cost to lower, the rounds grow, since annealing pays for patience, and
// the engine that last improved the answer gets longer turns and the whole of the final round.
class Run {
 public:
  Run(const Problem& problem, const Shape& shape, bool may_backtrack, uint64_t seed, Incumbent& incumbent)
      : problem_(problem),
        shape_(shape),
        members_(choose_members(problem, shape, may_backtrack)),
        seed_(seed),
        incumbent_(incumbent) {}

  // Returns the steps that it took.
  uint64_t search(uint64_t work, uint64_t steps, const StopSignal& stop) {
    left_ = {work, steps};
    const bool is_timed = stop.deadline != Clock::time_point::max();
    uint64_t slice = kFirstSlice + shape_.size;
    Allowance used;
    while (!is_over(stop)) {
      const Clock::time_point start = Clock::now();
      left_.seconds = std::chrono::duration<double>(stop.deadline - start).count();
      const Allowance before = left_;
      if (shape_.has_soft &&
          (left_.work / kFinalLength < used.work || left_.steps / kFinalLength < used.steps ||
           left_.seconds / kFinalLength < used.seconds)) {
        // The clock must not steer a run that its steps will end.
        const bool is_time_short =
            is_timed && left_.seconds / used.seconds <
                            static_cast<double>(left_.steps) / static_cast<double>(used.steps + 1);
        take_turn(leader_, Turn(left_.work, left_.steps, stop, is_time_short));
      }
      for (size_t index = 0; index < members_.size() && !is_over(stop); ++index) {
        const uint64_t share = members_[index].share * (shape_.has_soft && index == leader_ ? 2 : 1);
        if (share == 0) continue;
        // With few steps to spend, the first engine must not take them all.
        const uint64_t most_steps = members_.size() == 1 ? left_.steps : left_.steps - left_.steps / 4;
        take_turn(index, Turn(std::min(slice * share, left_.work), most_steps, stop));
      }
      used = {before.work - left_.work, before.steps - left_.steps, seconds_since(start)};
      slice = shape_.has_soft ? std::min(3 * slice, kUnlimited / 64)
                              : std::min(2 * slice, kLongestSlice + shape_.size);
    }
    return steps - left_.steps;
  }

  bool is_finished() const { return is_finished_; }
  uint64_t work_left() const { return left_.work; }

 private:
  static constexpr uint64_t kFirstSlice = 30'000;
  static constexpr uint64_t kLongestSlice = 1'000'000;
  // The most that the final round can be, in rounds like the last.
  static constexpr uint64_t kFinalLength = 12;

  bool is_over(const StopSignal& stop) const {
    return is_finished_ || incumbent_.is_enough() || left_.work == 0 || left_.steps == 0 || stop.raised();
  }

  void take_turn(size_t index, Turn turn) {
    Member& member = members_[index];
    if (!member.engine) member.engine = member.make(problem_, combine(seed_, index));
    const bool had_assignment = incumbent_.has_assignment();
    const Score before = incumbent_.score();
    const bool goes_on = member.engine->search(turn, incumbent_);
    left_.work -= std::min(std::max<uint64_t>(turn.spent(), 1), left_.work);
    left_.steps -= turn.steps();
    if (goes_on) {
      if (!had_assignment || incumbent_.score().is_better_than(before)) leader_ = index;
    } else if (member.make == make_backtracking) {
      member = {};
      if (leader_ == index) leader_ = 0;
    } else {
      is_finished_ = true;  // Local search stops only when every constraint holds that can.
    }
  }

  const Problem& problem_;
  const Shape& shape_;
  std::vector<Member> members_;
  uint64_t seed_;
  Incumbent& incumbent_;
  Allowance left_;
  size_t leader_ = 0;
  bool is_finished_ = false;
};

uint64_t search(const Problem& problem, const SearchLimits& limits, Incumbent& incumbent,
                bool may_backtrack) {
  const Shape shape(problem);
  const Clock::time_point deadline =
      limits.stop == nullptr ? Clock::time_point::max() : limits.stop->deadline;
  const bool is_timed = deadline != Clock::time_point::max();
  uint64_t work = kUnlimited;
  if (!is_timed && limits.steps == 0)
    work = limits.shared_work != nullptr ? limits.shared_work->left() : default_work(problem, shape.has_soft);
  uint64_t steps = 0;
  for (uint64_t index = 0; index < limits.runs && !incumbent.is_enough() && !limits.is_stopped(); ++index) {
    // The runs share the time, unless steps end them.
    StopSignal stop{.deadline = deadline, .parent = limits.stop};
    if (is_timed && limits.steps == 0) {
      const Clock::time_point now = Clock::now();
      stop.deadline = now + (deadline - now) / static_cast<int64_t>(limits.runs - index);
    }
    Run run(problem, shape, may_backtrack, combine(limits.seed, index), incumbent);
    steps += run.search(work, limits.steps > 0 ? limits.steps : kUnlimited, stop);
    // Setting up counts too, or a huge graph could be set up for any number of colours.
    if (limits.shared_work != nullptr)
      limits.shared_work->spend((shape.size + work - run.work_left()) / limits.runs);
    if (run.is_finished()) break;
  }
  return steps;
}

}  // namespace

uint64_t search_locally(const Problem& problem, const SearchLimits& limits, Incumbent& incumbent) {
  return search(problem, limits, incumbent, false);
}

uint64_t search_automatically(const Problem& problem, const SearchLimits& limits, Incumbent& incumbent) {
  return search(problem, limits, incumbent, true);
}

}  // namespace gander::csp
