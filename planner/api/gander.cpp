#include "planner/api/gander.hpp"

#include <fmt/core.h>

#include "base/files.hpp"
#include "pddl/reader.hpp"
#include "planner/model/model_file.hpp"
#include "planner/training/lesson_files.hpp"

namespace gander {
namespace {

constexpr uint32_t kDefaultDepth = 2;

FoundPlan in_words(const pddl::Task& task, const planner::PricedPlan& plan) {
  FoundPlan found{.cost = plan.cost, .text = pddl::format_plan(task, plan.steps, plan.cost)};
  for (const pddl::Step& step : plan.steps) found.steps.push_back(pddl::format_step(task, step));
  return found;
}

planner::FeatureTable empty_table(const FeatureJob& job) {
  const std::array ways{job.depth || job.multiset || job.static_atoms, job.is_paper, !job.columns.empty(),
                        job.like != nullptr};
  if (std::ranges::count(ways, true) > 1) {
    throw Error(
        ExitCode::bad_usage,
        "a preset or given columns fix the depth, multisets and static atoms: choose just one of them");
  }
  if (job.depth > planner::kMaxRounds)
    throw Error(ExitCode::bad_usage, fmt::format("the depth can be at most {}", planner::kMaxRounds));
  planner::FeatureTable table{pddl::read_domain(job.domain)};
  if (job.is_paper) {
    table.features = planner::FeatureOptions::of_paper();
  } else if (job.columns.empty() && job.like == nullptr) {
    table.features = {{.static_atoms = job.static_atoms},
                      {job.depth.value_or(kDefaultDepth), job.multiset, true}};
  } else {
    const planner::Model model =
        job.like != nullptr
            ? planner::parse_model(format_columns(*job.like), *table.domain, "the earlier table")
            : planner::read_model(job.columns, *table.domain);
    const planner::HeuristicModel& heuristic = member_of(model, job.member).heuristic;
    table.features = heuristic.features;
    table.vocabulary = heuristic.vocabulary;
    table.has_fixed_columns = true;
  }
  return table;
}

}  // namespace

std::optional<TrainedModel> train(const TrainJob& job, const StopSignal& stop,
                                  const TrainListeners& listeners) {
  ModelOutput output(job.output, job.numbered);
  std::optional<TrainedModel> written = train(job, output, stop, listeners);
  output.close(!stop.requested);
  return written;
}

std::optional<TrainedModel> train(const TrainJob& job, ModelOutput& output, const StopSignal& stop,
                                  const TrainListeners& listeners) {
  const auto domain = pddl::read_domain(job.domain);
  std::vector<planner::Lesson> lessons = planner::read_lessons(domain, job.tasks);
  std::vector<std::string> inputs{job.domain};
  for (const planner::Lesson& lesson : lessons) inputs.push_back(lesson.name);
  if (!job.plans.empty()) {
    planner::read_plans(lessons, job.plans);
    output.check_apart(planner::find_plan_files(job.plans, inputs));
  }
  output.check_apart(inputs, job.save_plans.empty() ? std::vector<std::string>()
                                                    : planner::prepare_plan_files(lessons, job.save_plans));

  std::optional<TrainedModel> written;
  const auto write = [&](const planner::Model& model, const planner::TrainReport& report) {
    const std::string text = planner::format_model(model, *domain);
    if (!job.save_plans.empty()) planner::write_plans(lessons, job.save_plans);
    const std::lock_guard lock(file_write_mutex());
    written = {output.write(text), report};
    for (const planner::Member& member : model.members) written->members.push_back(planner::describe(member));
    if (listeners.on_written) listeners.on_written(*written);
  };
  planner::TrainOptions options = job.options;
  const bool resumes = options.settings.network && options.checkpoints.empty();
  if (resumes) options.checkpoints = output.beside(".checkpoints");
  const planner::Model model =
      planner::train(lessons, options, stop, {.on_model = write, .on_progress = listeners.on_progress});
  if (written && !job.save_plans.empty()) {
    planner::solve_surplus(lessons, model, options, stop);
    planner::write_plans(lessons, job.save_plans);
  }
  if (resumes && !stop.raised()) planner::remove_checkpoints(options.checkpoints);
  return written;
}

PlanResult plan(const PlanJob& job, const StopSignal& stop,
                const std::function<void(const FoundPlan&)>& on_plan) {
  if (job.options.threads == 0) throw Error(ExitCode::bad_usage, "planning needs at least one thread");
  const pddl::Task task = pddl::read_task(pddl::read_domain(job.domain), job.problem);
  planner::SolveOptions options = job.options;
  std::optional<planner::Model> model;
  if (!job.model.empty()) options.model = &model.emplace(planner::read_model(job.model, *task.domain));
  planner::Solver solver(task, options);
  PlanResult result;
  result.status = solver.run(stop, [&](const planner::PricedPlan& better) {
    result.plan = in_words(task, better);
    if (on_plan) on_plan(*result.plan);
  });
  result.totals = solver.totals();
  return result;
}

PlanCheck validate(const std::string& domain, const std::string& problem, std::string_view plan_text,
                   std::string_view source) {
  const pddl::Task task = pddl::read_task(pddl::read_domain(domain), problem);
  try {
    const pddl::Plan steps = pddl::parse_plan(task, plan_text, source);
    return {planner::validate(task, steps), steps.size()};
  } catch (const pddl::UnknownStep& unknown) {
    // The first fault may come earlier still.
    const planner::Verdict before = planner::validate(task, unknown.steps_before());
    if (before.failed_step != 0) return {before};
    return {{.failed_step = unknown.steps_before().size() + 1, .reason = unknown.what()}};
  }
}

planner::FeatureTable features(const FeatureJob& job, const StopSignal& stop) {
  planner::FeatureTable table = empty_table(job);
  std::vector<planner::Lesson> lessons = planner::read_lessons(table.domain, job.tasks);
  if (!job.plans.empty()) planner::read_plans(lessons, job.plans);
  for (const planner::Lesson& lesson : lessons) {
    if (lesson.plan || job.plans.empty()) table.add(lesson, stop);
    if (stop.raised()) throw Error(ExitCode::out_of_time, "stopped before all states were counted");
  }
  return table;
}

const planner::Member& member_of(const planner::Model& model, size_t number) {
  if (number >= 1 && number <= model.members.size()) return model.members[number - 1];
  throw Error(ExitCode::bad_usage,
              fmt::format("there is no member {}: the model has {}", number, model.members.size()));
}

}  // namespace gander
