#include "learning/gnn/training.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <utility>

#include "base/files.hpp"
#include "base/parallel.hpp"
#include "learning/gnn/checkpoint.hpp"

namespace gander::learning {
namespace {

constexpr double kSecondsBetweenCheckpoints = 2;
constexpr int kMaxRateFalls = 3;

class Run {
 public:
  Run(Parameters& parameters, const Regimen& regimen, const Course& course)
      : parameters_(parameters),
        regimen_(regimen),
        course_(course),
        gradients_(regimen.threads, std::vector<float>(parameters.values().size())) {
    state_ = {{}, {}, parameters.values(), gradients_[0], gradients_[0]};
    std::error_code missing;
    if (std::filesystem::exists(regimen.checkpoint, missing)) resume();
  }

  Curve finish(const StopSignal& stop) {
    while (!is_over() && !stop.raised()) {
      update();
      if (updates_ % regimen_.validate_every != 0 || is_over()) continue;
      validate();
      if (state_.curve.size() == 1 || seconds_since(last_saved_) > kSecondsBetweenCheckpoints) save();
    }
    const bool is_finished = is_over();
    if (state_.curve.empty() || state_.curve.back().updates < updates_) validate();
    std::error_code missing;
    is_finished && !regimen_.keeps_checkpoint
        ? static_cast<void>(std::filesystem::remove(regimen_.checkpoint, missing))
        : save();
    std::ranges::copy(state_.best_weights, parameters_.edit());
    return std::move(state_.curve);
  }

 private:
  double seconds() const { return earlier_seconds_ + seconds_since(start_); }

  // The time limit leaves room for the last validation.
  bool is_over() const {
    return (regimen_.updates > 0 && updates_ >= regimen_.updates) || rate_falls_ >= kMaxRateFalls ||
           (regimen_.seconds > 0 && seconds() + validation_seconds_ >= regimen_.seconds);
  }

  double progress() const {
    if (regimen_.updates > 0) return static_cast<double>(updates_) / static_cast<double>(regimen_.updates);
    return regimen_.seconds > 0 ? std::min(1.0, seconds() / regimen_.seconds) : 0;
  }

  double rate() const {
    return regimen_.rate * (1 - progress() * (1 - regimen_.final_share)) * std::pow(0.1, rate_falls_);
  }

  void resume() {
    state_ = read_checkpoint(regimen_.checkpoint, regimen_, parameters_.values().size());
    updates_ = state_.curve.back().updates;
    earlier_seconds_ = state_.curve.back().seconds;
    if (regimen_.on_resume) regimen_.on_resume(updates_);
    const CurvePoint* best = &state_.curve.front();
    for (const CurvePoint& point : state_.curve) {
      take_note(point.validation.error);
      if (point.is_best) best = &point;
    }
    std::ranges::copy(state_.best_weights, parameters_.edit());
    announce(best);
    std::ranges::copy(state_.weights, parameters_.edit());
  }

  void save() {
    if (regimen_.checkpoint.empty()) return;
    state_.weights = parameters_.values();
    write_checkpoint(regimen_.checkpoint, regimen_, state_);
    last_saved_ = Clock::now();
  }

  void update() {
    const double share = progress();
    std::vector<double> losses(regimen_.threads);
    parallel_for(regimen_.threads, regimen_.threads, [&](size_t thread) {
      Random random(combine(combine(regimen_.seed, updates_), thread));
      std::ranges::fill(gradients_[thread], 0.0F);
      losses[thread] = course_.descend({thread, updates_, share, random, gradients_[thread]});
    });
    std::vector<float>& sum = gradients_[0];
    for (size_t thread = 1; thread < regimen_.threads; ++thread)
      std::ranges::transform(sum, gradients_[thread], sum.begin(), std::plus());
    const auto threads = static_cast<double>(regimen_.threads);
    loss_sum_ += std::reduce(losses.begin(), losses.end()) / threads;
    const double norm = std::sqrt(std::transform_reduce(sum.begin(), sum.end(), sum.begin(), 0.0)) / threads;
    // One overflow must not spoil the weights.
    if (std::isfinite(norm)) step_adam(std::min(1.0, regimen_.max_norm / (norm + 1e-12)) / threads);
    ++updates_;
  }

  void step_adam(float scale) {
    constexpr float kFirstDecay = 0.9F;
    constexpr float kSecondDecay = 0.999F;
    const auto steps = static_cast<double>(updates_ + 1);
    const float step = rate() / (1 - std::pow(kFirstDecay, steps));
    const float correction = 1 / (1 - std::pow(kSecondDecay, steps));
    float* weights = parameters_.edit();
    float* means = state_.mean_gradient.data();
    float* squares = state_.mean_square.data();
    const std::span<const float> sum = gradients_[0];
    for (size_t index = 0; index < sum.size(); ++index) {
      // The small terms keep the moments of idle weights from becoming denormal, which is slow.
      const float gradient = sum[index] * scale + 1e-18F;
      means[index] += (1 - kFirstDecay) * (gradient - means[index]);
      squares[index] += (1 - kSecondDecay) * (gradient * gradient + 1e-30F - squares[index]);
      weights[index] -= step * means[index] / (std::sqrt(squares[index] * correction) + 1e-8F);
    }
  }

  void take_note(double error) {
    stalls_ = error < best_error_ - 1e-4 * std::abs(error) ? 0 : stalls_ + 1;
    best_error_ = std::min(best_error_, error);
    if (regimen_.patience > 0 && stalls_ >= regimen_.patience) {
      stalls_ = 0;
      ++rate_falls_;
    }
  }

  void validate() {
    const Clock::time_point start = Clock::now();
    Validation validation = course_.validate();
    validation_seconds_ = seconds_since(start);
    const bool is_best = state_.curve.empty() || validation.error <= best_error_;
    const uint64_t fresh = updates_ - (state_.curve.empty() ? 0 : state_.curve.back().updates);
    const double loss = std::exchange(loss_sum_, 0) / static_cast<double>(std::max<uint64_t>(fresh, 1));
    state_.curve.push_back({updates_, seconds(), loss, rate(), std::move(validation), is_best});
    take_note(state_.curve.back().validation.error);
    if (is_best) state_.best_weights = parameters_.values();
    announce(is_best ? &state_.curve.back() : nullptr);
  }

  void announce(const CurvePoint* best) const {
    const std::scoped_lock lock(file_write_mutex());
    if (best != nullptr && course_.on_best) course_.on_best(*best);
    if (regimen_.on_point) regimen_.on_point(state_.curve);
  }

  Parameters& parameters_;
  const Regimen& regimen_;
  const Course& course_;
  std::vector<std::vector<float>> gradients_;
  Checkpoint state_;

  uint64_t updates_ = 0;
  double loss_sum_ = 0;
  double best_error_ = std::numeric_limits<double>::infinity();
  uint32_t stalls_ = 0;
  int rate_falls_ = 0;

  Clock::time_point start_ = Clock::now();
  Clock::time_point last_saved_ = start_;
  double earlier_seconds_ = 0;
  double validation_seconds_ = 0;
};

}  // namespace

std::string describe(const CurvePoint& point) {
  std::string text = fmt::format("update {}: loss {:.4g}, validation error {:.4g}", point.updates, point.loss,
                                 point.validation.error);
  for (const auto& [name, value] : point.validation.details) text += fmt::format(", {} {:.4g}", name, value);
  return point.is_best ? text + " (best)" : text;
}

Curve train(Parameters& parameters, const Regimen& regimen, const Course& course, const StopSignal& stop) {
  return Run(parameters, regimen, course).finish(stop);
}

}  // namespace gander::learning
