#include "planner/training/trainer.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/parallel.hpp"
#include "learning/gnn/engine.hpp"
#include "planner/training/selection.hpp"
#include "planner/training/teacher.hpp"

namespace gander::planner {
namespace {

constexpr uint64_t kFirstLabellingWork = Budget::kPerSecond / 4;
constexpr uint64_t kOptimalWork = Budget::kPerSecond / 10;
constexpr uint64_t kReviewWork = Budget::kPerSecond / 20;
constexpr size_t kBatchSize = 8;
constexpr size_t kMaxLessons = 160;  // To fit on. The rest would add time and little else.
constexpr size_t kMaxTaught = 200;   // Of the tasks that have no plan.
constexpr size_t kLeastTasksForTrust = 10;
constexpr size_t kMaxReviews = 12;
constexpr size_t kRoundsWithReviews = 3;
constexpr size_t kMaxTrainingRounds = 12;

size_t size_of(const Lesson& lesson) {
  size_t size = lesson.task->objects.size() + lesson.task->goal.children.size();
  for (size_t predicate = 0; predicate < lesson.task->initial_atoms.size(); ++predicate) {
    if (!lesson.task->domain->predicates[predicate].is_static)
      size += lesson.task->initial_atoms[predicate].count;
  }
  return size;
}

// Moves the tasks that there is no need to solve to the end, evenly over the sizes. Returns how many are
// left.
size_t set_aside_surplus(std::vector<Lesson>& lessons) {
  const size_t open = std::ranges::count(lessons, false, &Lesson::is_final);
  std::vector<Lesson> kept;
  std::vector<Lesson> surplus;
  size_t seen = 0;
  size_t taught = 0;
  for (Lesson& lesson : lessons) {
    const bool is_taught = !lesson.is_final && seen++ * kMaxTaught >= taught * open;
    taught += static_cast<size_t>(is_taught);
    (is_taught || lesson.is_final ? kept : surplus).push_back(std::move(lesson));
  }
  std::ranges::move(surplus, std::ranges::move(kept, lessons.begin()).out);
  return kept.size();
}

// Before the teacher has spent any time.
void check_network_settings(const Settings& settings) {
  const size_t width = settings.network->width.value_or(1);
  if (width == 0 || width > kMaxWidth)
    throw Error(ExitCode::bad_usage, fmt::format("the width can be from 1 to {}", kMaxWidth));
  if (settings.method == FitOptions::Method::svr || settings.method == FitOptions::Method::gaussian_process)
    throw Error(ExitCode::bad_usage, "a GNN is fitted by ranking, precedent or regression");
  if (settings.multiset)
    throw Error(ExitCode::bad_usage, "a GNN sees multisets if its aggregation is mean or sum");
  learning::make_engine(learning::Parameters(), {settings.network->device, true});
}

class Trainer {
 public:
  Trainer(std::span<Lesson> lessons, const TrainOptions& options, const StopSignal& stop,
          const TrainEvents& events)
      : lessons_(lessons),
        options_(options),
        stop_{.parent = &stop},
        events_(events),
        settings_(options.settings) {}

  Model run() {
    if (!options_.settings.network) {
      teach();
      return std::move(model_);
    }
    // Linear models are quicker to fit, so they help the teacher, and networks learn from its last plans.
    settings_ = {.left_out = options_.settings.left_out};
    // The teacher gets half of the time, or in a hard domain there would be no network at all.
    const Clock::time_point now = Clock::now();
    stop_.deadline = now + (stop_.parent->deadline - now) / 2;
    const size_t rounds = teach();
    stop_.deadline = Clock::time_point::max();
    settings_ = options_.settings;
    model_ = {};
    if (labelled() > 0 && !stop_.raised()) learn(rounds - 1, true);
    return std::move(model_);
  }

 private:
  // Rounds of finding plans and fitting linear models. Returns how many it began.
  size_t teach() {
    // The first fit is a quick one, to help the teacher. After the second, a round needs something new to
    // learn.
    size_t fits = 0;
    size_t begun = 0;
    while (begun < options_.rounds.value_or(kMaxTrainingRounds) && !stop_.raised()) {
      const size_t round = begun++;
      seed_ = combine(options_.seed, round);
      const size_t labelled_before = labelled();
      label(round);
      if (labelled() == 0 && all_final()) break;
      if (labelled() == 0) continue;
      const bool has_news = (round < kRoundsWithReviews && review_stalls()) || labelled() > labelled_before;
      if (fits >= 2 && !has_news) break;
      const bool is_last = begun == options_.rounds || (all_final() && options_.settings.is_paper);
      if (is_last && is_only_teaching()) break;
      learn(round, fits++ > 0 || is_last || all_final());
      if (is_last) break;
    }
    return begun;
  }

  bool is_only_teaching() const { return options_.settings.network && !settings_.network; }
  size_t labelled() const {
    return std::ranges::count_if(lessons_, [](const Lesson& lesson) { return lesson.plan.has_value(); });
  }
  bool all_final() const { return std::ranges::all_of(lessons_, &Lesson::is_final); }

  void say(const std::string& text) const {
    if (events_.on_progress) events_.on_progress(text);
  }

  // Goes from small tasks to large ones, and stops when a whole batch is beyond reach.
  void in_batches(FunctionRef<bool(Lesson&)> job) {
    for (size_t first = 0; first < lessons_.size() && !stop_.raised(); first += kBatchSize) {
      std::atomic<bool> any = false;
      parallel_for(std::min(kBatchSize, lessons_.size() - first), options_.threads, [&](size_t number) {
        if (job(lessons_[first + number])) any = true;
      });
      if (!any) return;
    }
  }

  void label(size_t round) {
    const Teacher teacher(model_, seed_, stop_);
    if (round > 1 && labelled() == lessons_.size()) return;
    if (round == 0) in_batches([&](Lesson& lesson) { return teacher.label_optimally(lesson, kOptimalWork); });
    const uint64_t work = kFirstLabellingWork << std::min<size_t>(round, model_.members.empty() ? 8 : 3);
    in_batches([&](Lesson& lesson) {
      teacher.label(lesson, work);
      return lesson.plan || lesson.is_final;
    });
    say(fmt::format("round {}: plans for {} of {} tasks", round + 1, labelled(), lessons_.size()));
  }

  // Spread evenly over the sizes.
  std::vector<Lesson> solved_lessons() const {
    std::vector<Lesson> chosen;
    const size_t count = labelled();
    size_t number = 0;
    for (const Lesson& lesson : lessons_) {
      if (lesson.plan && ++number * kMaxLessons >= (chosen.size() + 1) * count) chosen.push_back(lesson);
    }
    return chosen;
  }

  // Finds out why the members get stuck, on the smallest tasks where they do. Returns whether it learned
  // anything.
  bool review_stalls() {
    if (model_.members.empty() || settings_.is_paper || !settings_.uses("review")) return false;
    const std::vector<Lesson> solved = solved_lessons();
    const size_t members = model_.members.size();
    std::vector<Trial> trials(solved.size() * members);
    parallel_for(trials.size(), options_.threads, [&](size_t job) {
      const Member& member = model_.members[job % members];
      if (member.strategy == Strategy::climb)
        trials[job] = run_trial(member, *solved[job / members].task, kReviewWork / 4, seed_, stop_);
    });
    std::vector<size_t> stalled;
    for (size_t job = 0; job < trials.size() && stalled.size() < kMaxReviews; ++job) {
      if (!trials[job].first_stall.empty()) stalled.push_back(job);
    }
    const Teacher teacher(model_, seed_, stop_);
    std::vector<Teacher::Review> reviews(stalled.size());
    parallel_for(stalled.size(), options_.threads, [&](size_t number) {
      const size_t job = stalled[number];
      reviews[number] = teacher.review(*solved[job / members].task, trials[job].first_stall, kReviewWork);
    });
    for (Teacher::Review& review : reviews) {
      if (review.recovery) recoveries_.push_back(std::move(*review.recovery));
      if (review.blunder) blunders_.push_back(std::move(*review.blunder));
    }
    if (!reviews.empty())
      say(fmt::format("  reviewed {} stalls; {} steps into dead ends are known", reviews.size(),
                      blunders_.size()));
    return std::ranges::any_of(reviews,
                               [](const Teacher::Review& review) { return review.recovery.has_value(); });
  }

  void learn(size_t round, bool thorough) {
    std::vector<Lesson> material = solved_lessons();
    material.insert(material.begin(), recoveries_.begin(), recoveries_.end());

    std::mutex mutex;
    const auto say_in_turn = [&](const std::string& text) {
      const std::scoped_lock lock(mutex);
      say(text);
    };
    // Training a network takes a while, and a time limit may end it.
    const auto publish_early = [&](const HeuristicModel& network, const FitOptions& fit) {
      const std::scoped_lock lock(mutex);
      if (!model_.members.empty() && !settings_.is_paper) return;

      publish({{network, settings_.is_paper ? Strategy::greedy : Strategy::novelty, describe(network, fit)}},
              {round + 1, lessons_.size(), labelled(), 1});
    };
    std::vector<Member> candidates =
        fit_candidates(settings_, thorough, material, blunders_,
                       {seed_, options_.threads, options_.checkpoints, say_in_turn, publish_early}, stop_);
    if (stop_.raised()) return;
    say(fmt::format("  fitted {} candidates", candidates.size()));
    TrainReport report{round + 1, lessons_.size(), labelled(), candidates_ += candidates.size()};
    // Choosing takes a while, and any model is better than none.
    if (model_.members.empty()) publish({candidates[0]}, report);
    if (round > 0 && !settings_.is_paper && !settings_.network)
      candidates.insert(candidates.end(), model_.members.begin(), model_.members.end());

    const Examination examination(lessons_, thorough && settings_.uses("larger-tasks"), seed_);
    std::vector<Standing> standings =
        select_members(std::move(candidates), examination, seed_, options_.threads, stop_);
    if (standings.empty()) return;
    add_results(report, examination, standings[0].trials);
    std::vector<Member> members;
    for (Standing& standing : standings) {
      say("  chose " + describe(standing.member));
      members.push_back(std::move(standing.member));
    }
    publish(std::move(members), report);
  }

  static void add_results(TrainReport& report, const Examination& examination,
                          const std::vector<Trial>& trials) {
    auto trial = trials.begin();
    size_t compared = 0;
    for (const std::vector<Lesson>& stage : examination.stages) {
      for (const Lesson& lesson : stage) {
        TrainReport::Result& result = lesson.name.empty() ? report.on_larger_tasks : report.on_training_tasks;
        const std::optional<Cost> cost = trial++->cost;
        ++result.tasks;
        result.solved += static_cast<size_t>(cost.has_value());
        result.max_objects = std::max(result.max_objects, lesson.task->objects.size());
        if (!cost || !lesson.plan) continue;
        ++compared;
        report.quality +=
            *cost == 0 ? 1 : static_cast<double>(lesson.plan->cost) / static_cast<double>(*cost);
      }
    }
    report.quality /= static_cast<double>(std::max<size_t>(compared, 1));
  }

  void publish(std::vector<Member> members, const TrainReport& report) {
    model_.members = std::move(members);
    model_.training = describe(settings_);
    model_.training.insert({{"seed", std::to_string(options_.seed)},
                            {"rounds", std::to_string(report.rounds)},
                            {"tasks", std::to_string(report.tasks)},
                            {"tasks_with_plans", std::to_string(report.labelled)}});
    if (events_.on_model && !is_only_teaching()) events_.on_model(model_, report);
  }

  std::span<Lesson> lessons_;
  const TrainOptions& options_;
  StopSignal stop_;
  const TrainEvents& events_;
  Settings settings_;  // Of the models that it is fitting now.
  uint64_t seed_ = 0;  // Of the round.
  Model model_;
  std::vector<Lesson> recoveries_;
  std::vector<Blunder> blunders_;
  size_t candidates_ = 0;
};

}  // namespace

std::string TrainReport::trust() const {
  if (on_training_tasks.tasks == 0) return "unknown, as it was stopped before any candidate had been tried";
  if (2 * labelled < tasks || 4 * on_training_tasks.solved < 3 * on_training_tasks.tasks) {
    return "low, as many training tasks are beyond it; planning will often fall back on the classical search";
  }
  if (tasks < kLeastTasksForTrust) return "moderate, as it has seen only a few tasks";
  if (on_larger_tasks.tasks == 0)
    return "moderate, as it could not be tried on tasks larger than the training tasks";
  if (on_training_tasks.solved < on_training_tasks.tasks || on_larger_tasks.solved < on_larger_tasks.tasks) {
    return "moderate, as it failed on some of the tasks that it was tried on";
  }
  return "high, for tasks that are like the training tasks in all but size";
}

Model train(std::vector<Lesson>& lessons, const TrainOptions& options, const StopSignal& stop,
            const TrainEvents& events) {
  if (options.settings.depth > kMaxRounds)
    throw Error(ExitCode::bad_usage, fmt::format("the depth can be at most {}", kMaxRounds));
  if (options.settings.network) check_network_settings(options.settings);
  std::ranges::stable_sort(lessons, {}, size_of);
  return Trainer(std::span(lessons).first(set_aside_surplus(lessons)), options, stop, events).run();
}

void solve_surplus(std::span<Lesson> lessons, const Model& model, const TrainOptions& options,
                   const StopSignal& stop) {
  if (lessons.size() <= kMaxTaught || model.members.empty()) return;
  const Teacher teacher(model, options.seed, stop);
  parallel_for(lessons.size(), options.threads, [&](size_t number) {
    if (!lessons[number].plan && !stop.raised()) teacher.label(lessons[number], kFirstLabellingWork);
  });
}

}  // namespace gander::planner
