#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "base/budget.hpp"
#include "learning/ramsey/agent.hpp"

// The two ways to test an agent: games against an opponent, and all games against anyone.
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

struct Proof {
  bool is_complete = true;       // Otherwise a limit ended it with no counterexample.
  std::optional<Moves> failure;  // A whole game in which the agent fell short.
  size_t positions = 0;
  double games = 0;  // The distinct move sequences, if all went well.
  uint32_t longest_game = 0;

  bool holds() const { return is_complete && !failure; }
};

// Follows every reply of the opponent, and every move that the agent likes best, to the end of the game.
Proof check_all_games(Rules rules, Agent& agent, Player seat, bool accepts_draw, uint64_t seed,
                      const StopSignal& stop = {});

}  // namespace gander::ramsey
