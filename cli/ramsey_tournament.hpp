#pragma once

#include <array>
#include <vector>

#include "learning/ramsey/match.hpp"
#include "learning/ramsey/roster.hpp"

namespace gander::cli {

inline constexpr std::array kSeats{ramsey::first, ramsey::second};

// What `gander ramsey eval` has played.
struct RamseyTournament {
  struct Match {
    const ramsey::Contestant& agent;
    const ramsey::Contestant& opponent;
    ramsey::Records records;
  };

  ramsey::Rules rules;
  int64_t games = 0;  // In each seat of each match.
  bool is_round_robin = false;
  std::vector<ramsey::Contestant> agents;
  ramsey::Contestant opponent;
  std::vector<Match> matches;
  std::vector<ramsey::Records> totals;  // For each agent.
};

// With confidence intervals and, for several agents, tests of significance.
void print_tournament(const RamseyTournament& results, bool json);

}  // namespace gander::cli
