#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "learning/csp/policy/value_graph.hpp"
#include "learning/gnn/engine.hpp"
#include "learning/rl/returns.hpp"

namespace gander::csp {

inline constexpr size_t kMaxPolicyWidth = 1024;
// How many numbers the critic is told about the progress of a run.
inline constexpr size_t kCriticCues = 4;

struct PolicyShape {
  bool is_network = true;  // Otherwise it is linear over WL colours, and has no width or aggregation.
  size_t width = 16;
  learning::Reduce aggregation = learning::Reduce::sum;
  bool moves_one_variable = false;  // An ablation: one softmax over all values that are not chosen.

  std::string_view kind() const { return is_network ? "gnn" : "wl"; }
  bool operator==(const PolicyShape&) const = default;
};

// One thread's use of a policy, on the runs of one graph at a time.
class Actor {
 public:
  virtual ~Actor() = default;

  // What the runs remember of earlier steps, to go on from later. It is empty before the first step.
  virtual std::vector<float> memory() const = 0;
  // Takes the memory of all runs, or that of one, which they then all have.
  virtual void start(const ValueGraph& graph, std::span<const float> memory) = 0;
  // One step: a score for each value, valid until the next call.
  virtual std::span<const float> score(const ValueGraph& graph) = 0;

  // The other two are for actors that train. The critic's estimate of each run's return, after `score`.
  virtual std::vector<float> estimate(const ValueGraph& graph, std::span<const float> cues) = 0;
  // Takes a loss's gradients with respect to all scores and estimates since `start`.
  virtual void backward(learning::rl::Series of_scores, learning::rl::Series of_estimates,
                        std::span<float> gradient) = 0;
};

// A stochastic search heuristic: it reads a constraint value graph and scores its values.
class Policy {
 public:
  Policy(const PolicyShape& shape, uint64_t seed) : parameters_(seed), shape_(shape) {}
  virtual ~Policy() = default;

  const PolicyShape& shape() const { return shape_; }
  learning::Parameters& parameters() { return parameters_; }
  const learning::Parameters& parameters() const { return parameters_; }

  // The policy must outlive its actors.
  virtual std::unique_ptr<Actor> make_actor(const learning::EngineOptions& options = {}) const = 0;

 private:
  learning::Parameters parameters_;
  PolicyShape shape_;
};

// The seed draws the first weights.
std::unique_ptr<Policy> make_network_policy(const PolicyShape& shape, uint64_t seed);
std::unique_ptr<Policy> make_wl_policy(const PolicyShape& shape);

inline std::unique_ptr<Policy> make_policy(const PolicyShape& shape, uint64_t seed) {
  return shape.is_network ? make_network_policy(shape, seed) : make_wl_policy(shape);
}

}  // namespace gander::csp
