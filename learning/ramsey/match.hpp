#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "learning/ramsey/agent.hpp"

// Tests an agent by games against one opponent.
namespace gander::ramsey {

struct MatchOptions {
  int64_t games = 1000;  // In each seat.
  int64_t trials = 5;    // The games are dealt into this many samples, for significance tests.
  int64_t opening = 0;   // So many first moves of each game are random.
  int64_t threads = 1;   // The results do not depend on it.
  int64_t seed = 0;
};

struct Tally {
  uint64_t wins = 0;
  uint64_t draws = 0;
  uint64_t losses = 0;

  uint64_t games() const { return wins + draws + losses; }
  double win_rate() const { return static_cast<double>(wins) / static_cast<double>(games()); }
  Tally& operator+=(const Tally& more);
};

// How one agent did in one seat.
struct Record {
  std::vector<Tally> trials;
  uint64_t moves = 0;  // Its own.
  double seconds = 0;  // That it took over them.

  Tally total() const;
  Record& operator+=(const Record& more);
};

// By seat.
using Records = std::array<Record, 2>;

struct MatchResult {
  Records agent;
  Records opponent;
};

MatchResult play_match(Rules rules, const AgentMaker& agent, const AgentMaker& opponent,
                       const MatchOptions& options);

}  // namespace gander::ramsey
