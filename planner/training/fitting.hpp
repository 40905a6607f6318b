#pragma once

#include <array>
#include <string>
#include <vector>

#include "learning/linear/fit.hpp"
#include "planner/training/examples.hpp"

namespace gander::planner {

struct FitOptions {
  // Both of the first two ask that each step of a plan lower the score by its cost, and that blunders raise
  // it.
  enum class Method {
    ranking,    // The step taken scores no worse than its siblings.
    precedent,  // A change of features that no plan ever makes raises the score.
    svr,
    gaussian_process,
    regression,  // By squared error, for a network.
  };

  Method method = Method::ranking;
  learning::Penalty penalty = learning::Penalty::l2;

  bool is_regression() const { return method != Method::ranking && method != Method::precedent; }
};

// As on the command line. An unknown name throws `bad_usage`.
FitOptions::Method method_named(std::string_view name);
std::string_view name_of(FitOptions::Method method);

// What the first two methods ask: about progress, and about the steps that were passed up.
std::array<learning::InequalityGroup, 2> ranking_demands(const Examples& examples, FitOptions::Method method);

// One weight for each column, in typical steps.
std::vector<double> fit_weights(const Examples& examples, const FitOptions& options, uint64_t seed);

// Gives a large weight to each colour, up to this round, that was met only off the plans: such colours often
// mark dead ends. Returns whether there was any.
bool add_warnings(const Examples& examples, uint32_t last_round, std::vector<double>& weights);

// Rounds the weights, and keeps only the features that then matter. A network needs all labels and rounds.
HeuristicModel to_model(const Examples& examples, const std::vector<double>& weights,
                        bool for_network = false);

std::string describe(const HeuristicModel& model, const FitOptions& options);

}  // namespace gander::planner
