#include "learning/ramsey/exact.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "base/error.hpp"
#include "learning/ramsey/cliques.hpp"

namespace gander::ramsey {
namespace {

// A win with move m of the game scores kWin - m for the winner, so a score holds wherever a position is met.
constexpr int kWin = 100;
constexpr size_t kMaxKnown = 4'000'000;
constexpr uint32_t kMaxEdges = pairs_of(ExactSolver::kMaxVertices);
constexpr uint64_t kOne = uint64_t{1} << kMaxEdges;

uint32_t as_bits(std::span<const Move> edges) {
  uint32_t bits = 0;
  for (const Move edge : edges) bits |= 1U << edge;
  return bits;
}

// The position with its vertices sorted by their degrees and those of their neighbours. Most isomorphic
// positions then look the same, and unlike WL colours this never merges two that are not isomorphic.
uint64_t relabelled(uint32_t mine, uint32_t theirs) {
  constexpr uint32_t kVertices = ExactSolver::kMaxVertices;
  const auto for_each_edge = [&](const auto& visit) {
    for (uint32_t left = mine | theirs; left != 0; left &= left - 1) {
      const int edge = std::countr_zero(left);
      visit(kEnds[edge].low, kEnds[edge].high, mine >> edge & 1);
    }
  };
  std::array<uint64_t, kVertices> degrees{};
  for_each_edge([&](uint32_t low, uint32_t high, uint32_t is_mine) {
    for (const uint32_t end : {low, high}) degrees[end] += 1U << 3 * is_mine;
  });
  std::array<uint64_t, kVertices> ranks{};
  for_each_edge([&](uint32_t low, uint32_t high, uint32_t is_mine) {
    ranks[low] += combine(is_mine, degrees[high]);
    ranks[high] += combine(is_mine, degrees[low]);
  });
  std::array<uint32_t, kVertices> names{};
  for (uint32_t edge = 0; edge < kMaxEdges; ++edge) {
    const auto [low, high] = kEnds[edge];
    ++names[ranks[low] < ranks[high] ? low : high];
  }
  uint64_t key = 0;
  for_each_edge([&](uint32_t low, uint32_t high, uint32_t is_mine) {
    key |= uint64_t{1} << (edge_between(names[low], names[high]) + 32 * is_mine);
  });
  return key;
}

}  // namespace

// What the cliques that are open to one player promise.
struct Prospects {
  int smallest_gap = kWin;
  uint32_t winning_edges = 0;
  uint64_t potential = 0;  // The sum of 2^-gap, in units of 1 / kOne.
};

struct ExactSolver::Survey {
  Prospects mine;
  Prospects theirs;
  std::array<uint64_t, kMaxEdges> weights{};  // The potential on each free edge. The mover's counts twice.
};

void ExactSolver::check_size(Rules rules) {
  if (rules.vertices > kMaxVertices) {
    throw Error(
        ExitCode::unsupported,
        fmt::format("exact solves boards of up to {} vertices, not {}. Use best, mcts or minimax there",
                    kMaxVertices, rules.vertices));
  }
}

ExactSolver::ExactSolver(Rules rules) {
  check_size(rules);
  const CliqueList list(rules);
  for (size_t clique = 0; clique < list.size; ++clique) cliques_.push_back(as_bits(list.edges_of(clique)));
}

ExactSolver::Survey ExactSolver::survey(uint32_t mine, uint32_t theirs) const {
  Survey found;
  const auto add = [&](Prospects& prospects, uint32_t lacking, uint64_t worth) {
    const int gap = std::popcount(lacking);
    prospects.smallest_gap = std::min(prospects.smallest_gap, gap);
    prospects.potential += kOne >> gap;
    if (gap == 1) prospects.winning_edges |= lacking;
    for (; lacking != 0; lacking &= lacking - 1)
      found.weights[std::countr_zero(lacking)] += worth * kOne >> gap;
  };
  for (const uint32_t clique : cliques_) {
    if ((clique & theirs) == 0) add(found.mine, clique & ~mine, 2);
    if ((clique & mine) == 0) add(found.theirs, clique & ~theirs, 1);
  }
  return found;
}

// Alpha-beta, with a table of bounds.
int ExactSolver::search(uint32_t mine, uint32_t theirs, int alpha, int beta) {
  const uint64_t key = relabelled(mine, theirs);
  const auto entry = known_.find(key);
  const auto settles = [&](Bounds known) {
    return known.lower >= beta || known.upper <= alpha || known.lower == known.upper;
  };
  const auto answer = [&](Bounds known) { return known.lower >= beta ? known.lower : known.upper; };
  if (entry != known_.end() && settles(entry->second)) return answer(entry->second);

  Survey found = survey(mine, theirs);
  const int made = std::popcount(mine | theirs);
  if (found.mine.winning_edges != 0) return kWin - (made + 1);
  if (std::popcount(found.theirs.winning_edges) > 1) return made + 2 - kWin;
  // Erdős and Selfridge: a player whose potential is below 1, or below 1/2 when to move, can be kept from
  // winning.
  Bounds bounds{};
  if (found.theirs.potential >= kOne) bounds.lower = made + 2 * found.theirs.smallest_gap - kWin;
  if (found.mine.potential >= kOne / 2) bounds.upper = kWin - (made + 2 * found.mine.smallest_gap - 1);
  if (entry != known_.end()) bounds = entry->second;
  if (settles(bounds)) return answer(bounds);

  alpha = std::max<int>(alpha, bounds.lower);
  beta = std::min<int>(beta, bounds.upper);
  int best = -kWin;
  // Owning an edge never hurts, so edges in no open clique need no try.
  while (best < beta) {
    const uint32_t threat = found.theirs.winning_edges;
    const auto edge = threat != 0 ? std::countr_zero(threat)
                                  : std::ranges::max_element(found.weights) - found.weights.begin();
    if (found.weights[edge] == 0) break;
    found.weights[edge] = 0;
    best = std::max(best, -search(theirs, mine | 1U << edge, -beta, -std::max(alpha, best)));
  }
  if (best > alpha) bounds.lower = best;
  if (best < beta) bounds.upper = best;
  if (known_.size() >= kMaxKnown) known_.clear();
  known_[key] = bounds;
  return best;
}

int ExactSolver::score(const Board& board) {
  const int made = static_cast<int>(board.moves_made());
  if (board.winner()) return made - kWin;
  const uint32_t mine = as_bits(board.edges_of(board.mover()));
  const uint32_t theirs = as_bits(board.edges_of(other(board.mover())));
  if (search(mine, theirs, -1, 1) == 0) return 0;
  // Most wins are quick, and a narrow window rules out the long lines.
  for (int margin = kWin - made - 2; margin > kWin - static_cast<int>(board.rules().edges()); margin -= 2) {
    if (search(mine, theirs, margin - 1, margin) >= margin) return margin + 1;
    if (search(mine, theirs, -margin, 1 - margin) <= -margin) return -margin;
  }
  return search(mine, theirs, -kWin, kWin);
}

ExactSolver::Value ExactSolver::solve(const Board& board) {
  const int value = score(board);
  if (value == 0) return {};
  return {value > 0 ? board.mover() : other(board.mover()), static_cast<uint32_t>(kWin - std::abs(value))};
}

// Among perfect moves it takes those of the most potential, which give the opponent the most room for error.
Moves ExactSolver::best_moves(const Board& board, Random& /*random*/) {
  const int value = score(board);
  const uint32_t mine = as_bits(board.edges_of(board.mover()));
  const uint32_t theirs = as_bits(board.edges_of(other(board.mover())));
  const Survey found = survey(mine, theirs);
  Moves moves = board.free_edges();
  // A lost player still blocks, in case the opponent overlooks the other threat.
  if (const uint32_t urgent =
          found.mine.winning_edges != 0 ? found.mine.winning_edges : found.theirs.winning_edges;
      urgent != 0) {
    std::erase_if(moves, [&](Move move) { return (urgent >> move & 1) == 0; });
    return moves;
  }
  std::ranges::stable_sort(moves, std::greater(), [&](Move move) { return found.weights[move]; });
  Moves best;
  for (const Move move : moves) {
    if (!best.empty() && found.weights[move] < found.weights[best.front()]) break;
    if (-search(theirs, mine | 1U << move, -value, 1 - value) >= value) best.push_back(move);
  }
  return best;
}

}  // namespace gander::ramsey
