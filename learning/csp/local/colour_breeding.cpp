#include <algorithm>
#include <array>
#include <utility>

#include "learning/csp/local/engines.hpp"
#include "learning/csp/local/index_set.hpp"
#include "learning/csp/local/position.hpp"
#include "learning/graph/lists.hpp"

namespace gander::csp {
namespace {

// Moalic and Gondran's duet: two colourings are crossed by Galinier and Hao's rule, and each child is
// improved by tabu search. Now and then the best child of an earlier age replaces one of them, to keep them
// apart.
class ColourBreeding final : public Engine {
 public:
  ColourBreeding(const Problem& problem, uint64_t seed)
      : random_(seed),
        position_(problem, random_),
        vertices_(problem.variable_count()),
        colours_(problem.domain_size(0)),
        neighbours_(vertices_,
                    [&](const auto& add) {
                      for (size_t index = 0; index < problem.constraint_count(); ++index) {
                        const auto ends = problem.scope(index);
                        add(ends[0], ends[1]);
                        add(ends[1], ends[0]);
                      }
                    }),
        clashes_(problem.value_count()),
        tabu_until_(problem.value_count()),
        clashing_(vertices_) {
    start_afresh();
  }

  bool search(Turn& turn, Incumbent& incumbent) override {
    while (!position_.note({conflicts_, 0}, incumbent) && conflicts_ > 0 && !turn.is_over()) {
      if (clock_ >= child_moves_) {
        next_child();
        turn.spend((neighbours_.item_count() + clashes_.size()) / 4);
        continue;
      }
      move(turn);
      turn.step();
    }
    position_.report(incumbent);
    return conflicts_ > 0;
  }

 private:
  static constexpr uint32_t kGenerationsPerAge = 10;
  static constexpr uint32_t kMaxScanned = 256;

  struct Colouring {
    Assignment colours;
    int64_t conflicts = INT64_MAX;
  };

  void start_afresh() {
    generation_ = 0;
    parents_ = {first_fit(), first_fit()};
    elder_ = first_fit();
    champion_ = {};
    is_second_child_ = false;
    load(parents_[0]);
  }

  // Colours the vertices in a random order, each with its first free colour or else at random.
  Assignment first_fit() {
    Assignment order(vertices_);
    for (Variable vertex = 0; vertex < vertices_; ++vertex) order[vertex] = vertex;
    random_.shuffle(order);
    Assignment colouring(vertices_, colours_);
    std::vector<Variable> taken_for(colours_ + 1, vertices_);
    for (const Variable vertex : order) {
      for (const Variable other : neighbours_[vertex]) taken_for[colouring[other]] = vertex;
      Choice colour = 0;
      while (colour < colours_ && taken_for[colour] == vertex) ++colour;
      colouring[vertex] = colour < colours_ ? colour : random_.below(colours_);
    }
    return colouring;
  }

  void next_child() {
    if (child_.conflicts < champion_.conflicts) champion_ = child_;
    if (!std::exchange(is_second_child_, !is_second_child_)) {
      first_child_ = std::move(child_.colours);
      return load(cross(parents_[1], parents_[0]));
    }
    parents_ = {std::move(first_child_), std::move(child_.colours)};
    if (++generation_ % kGenerationsPerAge == 0) {
      parents_[0] = std::exchange(elder_, std::move(champion_.colours));
      champion_ = {};
    }
    if (are_alike(parents_[0], parents_[1])) return start_afresh();
    load(cross(parents_[0], parents_[1]));
  }

  // True if nearly all vertices are grouped in the same way, whatever the colours are called.
  bool are_alike(const Assignment& one, const Assignment& other) const {
    std::vector<uint32_t> shared(size_t{colours_} * colours_);
    for (Variable vertex = 0; vertex < vertices_; ++vertex) ++shared[one[vertex] * colours_ + other[vertex]];
    size_t agreeing = 0;
    for (Choice colour = 0; colour < colours_; ++colour) {
      agreeing += std::ranges::max(std::span(shared).subspan(colour * colours_, colours_));
    }
    return agreeing >= vertices_ - vertices_ / 100;
  }

  // The parents take turns to hand down their largest class of vertices that still lack a colour.
  Assignment cross(const Assignment& one, const Assignment& other) {
    const std::array parents{&one, &other};
    std::array<std::vector<uint32_t>, 2> sizes;
    for (const size_t side : {0, 1}) {
      sizes[side].resize(colours_);
      for (const Choice colour : *parents[side]) ++sizes[side][colour];
    }
    Assignment child(vertices_, kAnyChoice);
    for (Choice colour = 0; colour < colours_; ++colour) {
      const size_t side = colour % 2;
      const Choice start = random_.below(colours_);
      Choice largest = start;
      for (Choice i = start; i < start + colours_; ++i) {
        if (sizes[side][i % colours_] > sizes[side][largest]) largest = i % colours_;
      }
      for (Variable vertex = 0; vertex < vertices_; ++vertex) {
        if ((*parents[side])[vertex] != largest || child[vertex] != kAnyChoice) continue;
        child[vertex] = colour;
        --sizes[0][one[vertex]];
        --sizes[1][other[vertex]];
      }
    }
    for (Choice& colour : child) {
      if (colour == kAnyChoice) colour = random_.below(colours_);
    }
    return child;
  }

  void load(const Assignment& colouring) {
    std::ranges::fill(clashes_, 0);
    std::ranges::fill(tabu_until_, 0);
    clashing_.clear();
    clock_ = 0;
    conflicts_ = 0;
    for (Variable vertex = 0; vertex < vertices_; ++vertex) {
      position_.set(vertex, colouring[vertex]);
      int32_t* const clashes = &clashes_[vertex * colours_];
      for (const Variable other : neighbours_[vertex]) ++clashes[colouring[other]];
      tabu_until_[vertex * colours_ + colouring[vertex]] = INT32_MAX;
      if (clashes[colouring[vertex]] > 0) clashing_.insert(vertex);
      conflicts_ += clashes[colouring[vertex]];
    }
    conflicts_ /= 2;
    child_ = {colouring, conflicts_};
    is_child_current_ = true;
  }

  // One move of Hertz and de Werra's tabu search.
  void move(Turn& turn) {
    ++clock_;
    const int32_t now = clock_;
    const uint32_t colours = colours_;
    int32_t best_change = INT32_MAX / 2;
    ties_.clear();
    const auto scanned = clashing_.random_stretch(kMaxScanned, random_);
    for (const Variable vertex : scanned) {
      const int32_t* const clashes = &clashes_[vertex * colours];
      const int32_t* const tabu_until = &tabu_until_[vertex * colours];
      const int32_t present = clashes[position_[vertex]];
      // A tabu move is allowed if it beats this child's best.
      const int32_t aspiring = present + static_cast<int32_t>(child_.conflicts - conflicts_);
      // Most vertices have no move to offer, which a loop without branches finds out faster.
      int32_t contenders = 0;
      for (Choice colour = 0; colour < colours; ++colour) {
        contenders += (clashes[colour] - present <= best_change) &
                      ((tabu_until[colour] <= now) | (clashes[colour] < aspiring));
      }
      if (contenders == 0) continue;
      for (Choice colour = 0; colour < colours; ++colour) {
        const int32_t change = clashes[colour] - present;
        if (change > best_change || (tabu_until[colour] > now && clashes[colour] >= aspiring)) continue;
        if (change < best_change) ties_.clear();
        best_change = change;
        ties_.emplace_back(vertex, colour);
      }
    }
    turn.spend(6 + scanned.size() * colours / 8);
    if (!ties_.empty()) {
      if (best_change > 0) remember_child();
      const auto [vertex, colour] = random_.pick(ties_);
      recolour(vertex, colour);
      turn.spend(neighbours_[vertex].size() / 6);
      if (conflicts_ <= child_.conflicts) {
        child_.conflicts = conflicts_;
        is_child_current_ = true;
      }
    }
    if (clock_ >= child_moves_) remember_child();
  }

  // The child is the last of its best colourings. It is copied only when the search leaves it.
  void remember_child() {
    if (std::exchange(is_child_current_, false)) child_.colours = position_.assignment();
  }

  void recolour(Variable vertex, Choice to) {
    const Choice from = position_[vertex];
    const uint32_t colours = colours_;
    int32_t* const own = &clashes_[vertex * colours];
    conflicts_ += own[to] - own[from];
    position_.set(vertex, to);
    if (own[to] == 0) clashing_.erase(vertex);
    for (const Variable other : neighbours_[vertex]) {
      int32_t* const clashes = &clashes_[other * colours];
      const Choice colour = position_[other];
      --clashes[from];
      ++clashes[to];
      if (colour == from && clashes[from] == 0) clashing_.erase(other);
      if (colour == to && clashes[to] == 1) clashing_.insert(other);
    }
    tabu_until_[vertex * colours + from] = clock_ + 1 + random_.below(10) + clashing_.size() * 6 / 10;
    tabu_until_[vertex * colours + to] = INT32_MAX;
  }

  Random random_;
  Position position_;
  uint32_t vertices_;
  uint32_t colours_;
  learning::Grouped<Variable> neighbours_;

  std::vector<int32_t> clashes_;  // For each vertex and colour, the neighbours that have it.
  std::vector<int32_t> tabu_until_;
  IndexSet clashing_;
  std::vector<std::pair<Variable, Choice>> ties_;
  int64_t conflicts_ = 0;
  uint32_t clock_ = 0;

  uint32_t child_moves_ = std::max(8000U, 10 * vertices_);
  uint32_t generation_ = 0;
  std::array<Assignment, 2> parents_;
  Assignment first_child_;
  bool is_second_child_ = false;
  Colouring child_;
  bool is_child_current_ = false;
  Colouring champion_;  // Of this age.
  Assignment elder_;    // The champion of the age before.
};

}  // namespace

std::unique_ptr<Engine> make_colour_breeding(const Problem& problem, uint64_t seed) {
  return std::make_unique<ColourBreeding>(problem, seed);
}

}  // namespace gander::csp
