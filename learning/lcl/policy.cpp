#include "learning/lcl/policy.hpp"

#include <algorithm>

namespace gander::learning::lcl {
namespace {

std::vector<uint32_t> best_of_each(std::span<const float> scores, size_t options) {
  std::vector<uint32_t> best(scores.size() / options);
  for (size_t row = 0; row < best.size(); ++row) {
    const auto own = scores.subspan(row * options, options);
    best[row] = std::ranges::max_element(own) - own.begin();
  }
  return best;
}

}  // namespace

void move_to(std::span<const uint32_t> states, Site site, Frontier& frontier, const Design& design) {
  const uint32_t first_final =
      site == frontier.site() ? design.first_final_state() : design.state_count(site);
  const bool has_palette = design.problem->palette != nullptr;
  const auto members = frontier.members(site);
  for (size_t place = 0; place < members.size(); ++place) {
    members[place].state = states[place];
    if (states[place] < first_final) continue;
    frontier.labelling().set(members[place].id,
                             has_palette ? frontier.offer(place) : states[place] - first_final);
  }
}

Round greedy_round(Policy& policy, const Design& design) {
  return [&policy, &design, scores = Scores()](Frontier& frontier) mutable {
    Sight sight = observe(frontier, design);
    policy.score(sight, scores);
    if (design.acts(Site::vertex)) {
      const std::vector<uint32_t> best = best_of_each(scores.outlooks, design.state_count(Site::vertex));
      std::vector<uint32_t> states = std::move(sight.outlook_of);
      for (uint32_t& state : states) state = best[state];
      move_to(states, Site::vertex, frontier, design);
    }
    if (design.acts(Site::edge)) {
      move_to(best_of_each(scores.edges, design.state_count(Site::edge)), Site::edge, frontier, design);
    }
  };
}

}  // namespace gander::learning::lcl
