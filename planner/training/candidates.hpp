#pragma once

#include <optional>
#include <set>
#include <span>
#include <vector>

#include "planner/training/network_fitting.hpp"

namespace gander::planner {

// What the user has fixed. Training tries several values of whatever is left open.
struct Settings {
  std::optional<uint32_t> depth;  // With a depth, the features are plain WL colours of that depth.
  bool multiset = false;
  bool static_atoms = false;
  std::optional<FitOptions::Method> method;
  bool is_paper = false;  // The model of Chen, Trevizan and Thiébaux. It overrides the rest.
  std::set<std::string, std::less<>> left_out;  // Techniques, to see what they add.
  std::optional<NetworkSettings> network;       // With this, the model is a GNN.

  // An unknown name throws `bad_usage`.
  void switch_off(const std::string& technique);
  // "wl" or "gnn", with what only a GNN takes. An empty aggregation is the default. A wrong mix throws.
  void choose_kind(std::string_view kind, std::string_view aggregation, std::optional<size_t> width,
                   std::optional<uint64_t> updates, const std::string& device);
  bool uses(std::string_view technique) const { return !left_out.contains(technique); }
};

// For the model file.
std::map<std::string, std::string> describe(const Settings& settings);

// Fits a heuristic for each of a range of settings, and pairs each with the strategies that might suit it.
// `thorough` adds the deep features, which take longer and need more plans.
std::vector<Member> fit_candidates(const Settings& settings, bool thorough, std::span<const Lesson> lessons,
                                   std::span<const Blunder> blunders, const FitRun& run,
                                   const StopSignal& stop);

}  // namespace gander::planner
