#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

#include "learning/csp/local/engine.hpp"
#include "learning/csp/local/position.hpp"

namespace gander::csp {

// Simulated annealing over variables with two values. A step is one sweep over all of them.
// The landscape has `position()`, `tally()`, the `gains()` of all flips, and `flip`, which returns its work.
template <class Landscape>
class Annealing final : public Engine {
 public:
  Annealing(const Problem& problem, uint64_t seed)
      : random_(seed), landscape_(problem, random_), noise_(kBlock + kNoiseShifts) {
    // Quantiles rather than draws, so that a small table has the right tail.
    for (size_t i = 0; i < noise_.size(); ++i) {
      noise_[i] = std::log((static_cast<double>(i) + 0.5) / static_cast<double>(noise_.size()));
    }
  }

  bool search(Turn& turn, Incumbent& incumbent) override {
    bool is_enough = landscape_.position().note(landscape_.tally(), incumbent);
    if (!is_enough && hot_ == 0) is_enough = calibrate(turn, incumbent);
    while (!is_enough && !turn.is_over()) is_enough = cool(turn, incumbent);
    landscape_.position().report(incumbent);
    return true;
  }

 private:
  static constexpr size_t kBlock = 1024;
  static constexpr size_t kNoiseShifts = 15 * kBlock;
  static constexpr int kSettlingSweeps = 4;

  // Like `cool` and `sweep`, it returns true on reaching an assignment that is good enough.
  bool calibrate(Turn& turn, Incumbent& incumbent) {
    for (int i = 0; i < kSettlingSweeps; ++i) {
      if (sweep(0, turn, incumbent)) return true;
    }
    hot_ = temperature_for(0.15);
    cold_ = temperature_for(0.01);
    frozen_ = temperature_for(0.0001);
    return false;
  }

  // A cooling fits what is left of the turn. On small problems many short ones beat a long one, which mostly
  // ends in the widest valley and not the deepest.
  bool cool(Turn& turn, Incumbent& incumbent) {
    const uint64_t size = landscape_.gains().size();
    const uint64_t longest = std::max<uint64_t>(size * size / 16, 10'000);
    const double start = turn.steps() == 0 ? 0 : std::min(turn.progress(), 0.999);
    random_.shuffle(noise_);
    double temperature = hot_;
    for (uint64_t sweeps = 0; sweeps < longest && !turn.is_over(); ++sweeps, turn.step()) {
      if (sweeps % 8 == 0 || sweeps < 1000) {
        temperature = temperature_at(std::max(static_cast<double>(sweeps) / static_cast<double>(longest),
                                              (turn.progress() - start) / (1 - start)));
      }
      if (sweep(temperature, turn, incumbent)) return true;
    }
    return false;
  }

  // Nearly all is decided between hot and cold. The rest only irons out the last small faults.
  double temperature_at(double progress) const {
    constexpr double kTurningPoint = 0.9;
    if (progress < kTurningPoint) return hot_ * std::pow(cold_ / hot_, progress / kTurningPoint);
    return cold_ * std::pow(frozen_ / cold_, (progress - kTurningPoint) / (1 - kTurningPoint));
  }

  bool sweep(double temperature, Turn& turn, Incumbent& incumbent) {
    const auto gains = landscape_.gains();
    turn.spend(1);
    for (size_t first = 0; first < gains.size(); first += kBlock) {
      const size_t count = std::min(kBlock, gains.size() - first);
      const auto* const gain = &gains[first];
      const double* const noise = &noise_[random_.below(kNoiseShifts)];
      uint64_t work = 2 + count / 10;
      for (size_t i = 0; i < count; ++i) {
        if (static_cast<double>(gain[i]) <= temperature * noise[i]) continue;
        // Flipping every free variable in every sweep would carry a fault round a cycle for ever.
        if (gain[i] == 0 && noise[i] > -0.1) continue;
        work += landscape_.flip(first + i);
        if (landscape_.position().note(landscape_.tally(), incumbent)) return true;
      }
      turn.spend(work);
    }
    return false;
  }

  // The temperature at which this share of the harmful flips from here would be accepted. Asked at a local
  // optimum, that finds the useful range whatever the scale of the weights and degrees.
  double temperature_for(double share) const {
    const auto gains = landscape_.gains();
    std::vector<double> harms;
    for (size_t i = 0; i < gains.size(); i += 1 + gains.size() / 2000) {
      if (gains[i] < 0) harms.push_back(static_cast<double>(gains[i]));
    }
    if (harms.empty()) harms.push_back(-1);
    double exponent = 32;
    for (int halvings = 0; halvings < 12; ++halvings) {
      const double temperature = std::exp2(exponent);
      double accepted = 0;
      for (const double harm : harms) accepted += std::exp(harm / temperature);
      exponent += std::ldexp(accepted > share * static_cast<double>(harms.size()) ? -20 : 20, -halvings);
    }
    return std::exp2(exponent);
  }

  Random random_;
  Landscape landscape_;
  std::vector<double> noise_;  // Logarithms of uniform numbers.
  double hot_ = 0;
  double cold_ = 0;
  double frozen_ = 0;
};

}  // namespace gander::csp
