#include "learning/ramsey/cliques.hpp"

#include <algorithm>

namespace gander::ramsey {
namespace {

// Counted as cliques times their edges. It admits 4-cliques on 32 vertices and 6-cliques on 18.
constexpr double kMaxListSize = 300'000;

constexpr float kWeightRatio = 3;
// An edge gained is worth more than an edge denied, since the opponent then has to answer.
constexpr float kMoverBonus = 2;
// Cliques that are this much further from completion than the nearest weigh next to nothing.
constexpr size_t kWeighedGaps = 8;

double list_size(Rules rules) {
  double size = rules.clique_edges();
  for (uint32_t chosen = 0; chosen < rules.clique; ++chosen)
    size *= (rules.vertices - chosen) / (chosen + 1.0);
  return size;
}

void list_cliques(Rules rules, std::vector<uint32_t>& chosen, Moves& edges) {
  if (chosen.size() == rules.clique) {
    for (uint32_t pair = 0; pair < rules.clique_edges(); ++pair) {
      edges.push_back(edge_between(chosen[kEnds[pair].low], chosen[kEnds[pair].high]));
    }
    return;
  }
  const size_t last = rules.vertices - (rules.clique - chosen.size());
  for (uint32_t vertex = chosen.empty() ? 0 : chosen.back() + 1; vertex <= last; ++vertex) {
    chosen.push_back(vertex);
    list_cliques(rules, chosen, edges);
    chosen.pop_back();
  }
}

}  // namespace

uint32_t countable_vertices(Rules rules) {
  while (list_size(rules) > kMaxListSize) --rules.vertices;
  return rules.vertices;
}

CliqueList::CliqueList(Rules rules) : width(rules.clique_edges()) {
  std::vector<uint32_t> chosen;
  list_cliques(rules, chosen, edges);
  size = edges.size() / width;
  through = {rules.edges(), [&](const auto& add) {
               for (uint32_t clique = 0; clique < size; ++clique) {
                 for (const Move edge : edges_of(clique)) add(edge, clique);
               }
             }};
}

OpenCliques::OpenCliques(const CliqueList& list, Rules rules)
    : list_(&list), board_(rules), edges_(rules.edges()) {
  reset(board_);
}

void OpenCliques::reset(const Board& board) {
  board_ = board;
  const auto width = static_cast<uint16_t>(list_->width);
  gaps_.assign(list_->size, {width, width});
  totals_.assign(row(second, width) + 1, 0);
  counts_.assign(totals_.size() * edges_, 0);
  for (const Player player : {first, second}) {
    totals_[row(player, width)] = list_->size;
    std::fill_n(&counts_[row(player, width) * edges_], edges_, static_cast<float>(list_->through[0].size()));
  }
  // Taking the edges as they come closes most cliques early, and closed ones cost nothing more.
  for (uint32_t number = 0; number < edges_; ++number) {
    const auto edge = static_cast<Move>(number);
    if (!board.is_free(edge)) take(board.owns(first, edge) ? first : second, edge);
  }
}

void OpenCliques::play(Move edge) {
  take(board_.mover(), edge);
  board_.play(edge);
}

void OpenCliques::take(Player player, Move edge) {
  for (const uint32_t clique : list_->through[edge]) {
    const auto count = [&](Player owner, size_t gap, int step) {
      totals_[row(owner, gap)] += step;
      float* const counts = &counts_[row(owner, gap) * edges_];
      for (const Move member : list_->edges_of(clique)) counts[member] += static_cast<float>(step);
    };
    if (uint16_t& gap = gaps_[clique][player]; gap != kClosed) {
      count(player, gap, -1);
      count(player, --gap, 1);
    }
    if (uint16_t& gap = gaps_[clique][other(player)]; gap != kClosed) {
      count(other(player), gap, -1);
      gap = kClosed;
    }
  }
}

size_t OpenCliques::smallest_gap() const {
  size_t gap = 0;
  while (gap <= list_->width && total(first, gap) + total(second, gap) == 0) ++gap;
  return gap;
}

template <class Visit>
void OpenCliques::for_each_weight(const Visit& visit) const {
  const size_t smallest = smallest_gap();
  float weight = 1;
  for (size_t gap = smallest; gap <= std::min(list_->width, smallest + kWeighedGaps); ++gap) {
    visit(board_.mover(), gap, weight * kMoverBonus);
    visit(other(board_.mover()), gap, weight);
    weight /= kWeightRatio;
  }
}

void OpenCliques::promising_moves(size_t limit, uint32_t start, Moves& moves) const {
  std::array<float, kEnds.size()> weights;
  std::fill_n(weights.begin(), edges_, 0.0F);
  const auto add = [&](Player player, size_t gap, float weight) {
    if (total(player, gap) == 0) return;
    const std::span<const float> row = counts(player, gap);
    for (size_t edge = 0; edge < row.size(); ++edge) weights[edge] += weight * row[edge];
  };
  if (const bool can_win = total(board_.mover(), 1) > 0; can_win || is_threatened()) {
    add(can_win ? board_.mover() : other(board_.mover()), 1, 1);
    limit = 1;
  } else {
    for_each_weight(add);
  }

  moves.clear();
  float threshold = -1;
  const auto consider = [&](Move edge) {
    if (weights[edge] <= threshold || !board_.is_free(edge)) return;
    if (moves.size() == limit) moves.pop_back();
    moves.insert(std::ranges::find_if(moves, [&](Move kept) { return weights[kept] < weights[edge]; }), edge);
    if (moves.size() == limit) threshold = weights[moves.back()];
  };
  start %= edges_;
  for (uint32_t edge = start; edge < edges_; ++edge) consider(static_cast<Move>(edge));
  for (uint32_t edge = 0; edge < start; ++edge) consider(static_cast<Move>(edge));
}

float OpenCliques::balance() const {
  std::array<float, 2> sums{};
  for_each_weight([&](Player player, size_t gap, float weight) {
    sums[player] += weight * static_cast<float>(total(player, gap));
  });
  const float all = sums[first] + sums[second];
  return all == 0 ? 0 : (sums[board_.mover()] - sums[other(board_.mover())]) / all;
}

int OpenCliques::verdict() const {
  if (board_.winner()) return -1;
  if (total(board_.mover(), 1) > 0) return 1;
  const Player opponent = other(board_.mover());
  if (total(opponent, 1) < 2) return 0;
  // Several cliques may lack the same edge, and one block then answers them all.
  const std::span<const float> threats = counts(opponent, 1);
  int blocks = 0;
  for (uint32_t edge = 0; edge < edges_; ++edge)
    blocks += threats[edge] > 0 && board_.is_free(static_cast<Move>(edge));
  return blocks > 1 ? -1 : 0;
}

}  // namespace gander::ramsey
