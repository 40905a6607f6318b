#include "learning/ramsey/tuning.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/error.hpp"

namespace gander::ramsey {
namespace {

// Moves each hyperparameter at random, by up to the whole of its range if `reach` is 1.
void vary(TrainingJob& job, double reach, Random& random) {
  const auto scaled = [&](double value, double low, double high) {
    const double moved =
        std::clamp(value * std::pow(high / low, reach * (random.uniform() - 0.5)), low, high);
    const double unit = std::pow(10, std::floor(std::log10(moved)) - 1);
    return std::round(moved / unit) * unit;  // Two digits can be typed again.
  };
  Settings& settings = job.settings;
  settings.discount = std::round(1000 * (1 - scaled(1 - settings.discount, 0.02, 0.7))) / 1000;
  settings.epsilon = scaled(settings.epsilon, 0.1, 1);
  if (settings.is_table()) {
    settings.alpha = scaled(settings.alpha, 0.1, 1);
  } else {
    job.regimen.rate = scaled(job.regimen.rate, 3e-4, 2e-2);
    settings.width = 16 * std::lround(scaled(static_cast<double>(settings.width), 16, 128) / 16);
    settings.target_every = std::lround(scaled(static_cast<double>(settings.target_every), 10, 500));
  }
}

}  // namespace

// A random search that narrows around the best trial so far.
TrainingJob tune(TrainingJob job, int64_t trials,
                 const std::function<void(const TrainingJob& trial, double error)>& report) {
  const Clock::time_point start = Clock::now();
  learning::Regimen& regimen = job.regimen;
  const uint64_t updates_each = regimen.updates / (2 * trials);
  if (regimen.updates > 0 && updates_each == 0) {
    throw Error(ExitCode::bad_usage,
                fmt::format("a search of {} trials needs at least {} updates", trials, 2 * trials));
  }
  // A run that goes on from a checkpoint would search again, and might not choose the same.
  regimen.checkpoint.clear();
  TrainingJob best{job.settings, regimen, job.device};
  best.regimen.updates = updates_each;
  best.regimen.seconds /= static_cast<double>(2 * trials);
  best.regimen.validate_every = UINT64_MAX;
  best.regimen.on_point = nullptr;

  Random random(combine(regimen.seed, 2));
  double lowest = INFINITY;
  for (int64_t number = 0; number < trials; ++number) {
    if (regimen.seconds > 0 && seconds_since(start) > regimen.seconds / 2) break;
    TrainingJob trial = best;
    if (number > 0) vary(trial, 1 - 0.7 * static_cast<double>(number) / static_cast<double>(trials), random);
    const double error = train(trial);
    report(trial, error);
    if (error < lowest) {
      lowest = error;
      best = trial;
    }
  }
  job.settings = best.settings;
  regimen.rate = best.regimen.rate;
  regimen.updates -= updates_each * trials;
  if (regimen.seconds > 0)
    regimen.seconds = std::max(regimen.seconds - seconds_since(start), regimen.seconds / 10);
  return job;
}

std::string describe_hyperparameters(const TrainingJob& job) {
  const Settings& settings = job.settings;
  const std::string shared =
      fmt::format("--discount {:g} --epsilon {:g}", settings.discount, settings.epsilon);
  if (settings.is_table()) return fmt::format("{} --alpha {:g}", shared, settings.alpha);
  return fmt::format("{} --rate {:g} --width {} --target-every {}", shared, job.regimen.rate, settings.width,
                     settings.target_every);
}

}  // namespace gander::ramsey
