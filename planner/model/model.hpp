#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "learning/wl/palette.hpp"
#include "planner/ilg/ilg.hpp"

namespace gander::learning {
class RelationalNetwork;
}

namespace gander::planner {

// Weights are integers. This one stands for a typical action.
inline constexpr int64_t kWeightUnit = 1 << 12;

inline constexpr uint32_t kMaxRounds = 64;
inline constexpr size_t kMaxWidth = 1024;  // Of a network.

// An action's worth in typical actions. Free ones are worth a little, or nothing would guide a search past
// them.
inline double steps_for(Cost cost, double typical_cost) {
  return 0.2 + 0.8 * static_cast<double>(cost) / typical_cost;
}

// Which features of a state a heuristic reads.
struct FeatureOptions {
  IlgOptions graph;
  learning::WlOptions wl;
  std::vector<Place> distances;  // See `GoalDistances`.

  // The plain graph with four rounds of multiset colours, as Chen, Trevizan and Thiébaux have it.
  static FeatureOptions of_paper() {
    return {{.static_atoms = true, .kinds = false}, {.rounds = 4, .multiset = true}};
  }

  bool operator==(const FeatureOptions&) const = default;
};

// The colours of a domain that training has met, with what their labels mean.
struct Vocabulary {
  learning::Palette palette;
  std::map<learning::Label, Meaning> meanings;
};

// A learned heuristic: a weight for each feature and, in a GNN model, a network whose score is added. The
// vocabulary of a GNN model is just the labels that its network knows.
struct HeuristicModel {
  struct DistanceWeights {
    int64_t per_step = 0;
    int64_t no_route = 0;
  };

  FeatureOptions features;
  double typical_cost = 1;
  Vocabulary vocabulary;
  std::vector<int64_t> colour_weights;            // By number in the palette.
  std::vector<DistanceWeights> distance_weights;  // One for each of the features' places.
  std::shared_ptr<const learning::RelationalNetwork> network;
};

// How a heuristic is used. Training finds out which way suits it. An agenda uses only its distances.
enum class Strategy { climb, novelty, greedy, agenda };

struct Member {
  HeuristicModel heuristic;
  Strategy strategy = Strategy::novelty;
  std::string recipe;  // How it was fitted, for people to read.
};

// What a model file holds. Planning starts with the first member and turns to the others when it stalls.
struct Model {
  std::vector<Member> members;
  std::map<std::string, std::string> training;  // The options that it was trained with.
};

std::string_view name_of(Strategy strategy);

inline std::string describe(const Member& member) {
  return std::string(name_of(member.strategy)) + " search with " + member.recipe;
}

}  // namespace gander::planner
