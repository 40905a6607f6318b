#include "learning/ramsey/match.hpp"

#include <algorithm>
#include <utility>

#include "base/parallel.hpp"

namespace gander::ramsey {
namespace {

// The agents and their records are by seat.
void play_game(Rules rules, std::array<Agent*, 2> agents, std::array<Record*, 2> records, size_t trial,
               int64_t opening, Random& random) {
  Board board(rules);
  while (!board.is_over() && board.moves_made() < opening) board.play(random.pick(board.free_edges()));
  for (Clock::time_point start = Clock::now(); !board.is_over();) {
    Record& record = *records[board.mover()];
    board.play(agents[board.mover()]->choose(board, random));
    const Clock::time_point end = Clock::now();
    ++record.moves;
    record.seconds += std::chrono::duration<double>(end - std::exchange(start, end)).count();
  }
  for (const Player seat : {first, second}) {
    Tally& tally = records[seat]->trials[trial];
    ++(!board.winner() ? tally.draws : board.winner() == seat ? tally.wins : tally.losses);
  }
}

}  // namespace

Tally& Tally::operator+=(const Tally& more) {
  wins += more.wins;
  draws += more.draws;
  losses += more.losses;
  return *this;
}

Tally Record::total() const {
  Tally sum;
  for (const Tally& trial : trials) sum += trial;
  return sum;
}

Record& Record::operator+=(const Record& more) {
  trials.resize(more.trials.size());
  for (size_t trial = 0; trial < trials.size(); ++trial) trials[trial] += more.trials[trial];
  moves += more.moves;
  seconds += more.seconds;
  return *this;
}

MatchResult play_match(Rules rules, const AgentMaker& agent, const AgentMaker& opponent,
                       const MatchOptions& options) {
  const int64_t trials = std::min(options.trials, options.games);
  const int64_t threads = std::min(options.threads, options.games);
  const Record blank{std::vector<Tally>(trials)};
  std::vector<MatchResult> parts(threads, {{blank, blank}, {blank, blank}});
  parallel_for(threads, threads, [&](size_t thread) {
    const std::unique_ptr<Agent> ours = agent(rules);
    const std::unique_ptr<Agent> theirs = opponent(rules);
    auto& [our_records, their_records] = parts[thread];
    for (auto game = static_cast<int64_t>(thread); game < options.games; game += threads) {
      Random random(combine(options.seed, game));
      play_game(rules, {ours.get(), theirs.get()}, {&our_records[first], &their_records[second]},
                game % trials, options.opening, random);
      play_game(rules, {theirs.get(), ours.get()}, {&their_records[first], &our_records[second]},
                game % trials, options.opening, random);
    }
  });
  MatchResult sum;
  for (const MatchResult& part : parts) {
    for (const Player seat : {first, second}) {
      sum.agent[seat] += part.agent[seat];
      sum.opponent[seat] += part.opponent[seat];
    }
  }
  return sum;
}

}  // namespace gander::ramsey
