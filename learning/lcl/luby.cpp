#include "learning/lcl/luby.hpp"

#include <algorithm>
#include <functional>
#include <vector>

namespace gander::learning::lcl {

void luby_round(Frontier& frontier) {
  Labelling& labelling = frontier.labelling();
  const Problem& problem = labelling.problem();
  const bool has_palette = problem.palette != nullptr;
  // Asked of an agent in the middle of an undecided path.
  const Label claim = problem.accepts({.own = kIn, .around = {2}, .ends = {{{1}, {1}}}}) ? kIn : kOut;
  const auto agents = frontier.agents();

  std::vector<Label> outcomes(agents.size(), kUndecided);
  std::vector<uint64_t> order(agents.size());
  for (uint32_t place = 0; place < agents.size(); ++place) {
    if (!has_palette && !labelling.accepts(agents[place].id, claim))
      outcomes[place] = claim == kIn ? kOut : kIn;
    order[place] = uint64_t{agents[place].draw} << 32 | place;
  }
  std::ranges::sort(order, std::greater());
  for (const uint64_t entry : order) {
    const auto place = static_cast<uint32_t>(entry);
    const Label wanted = has_palette ? frontier.offer(place) : claim;
    if (labelling.accepts(agents[place].id, wanted)) outcomes[place] = wanted;
    labelling.set(agents[place].id, wanted);
  }
  for (uint32_t place = 0; place < agents.size(); ++place) labelling.set(agents[place].id, outcomes[place]);
}

}  // namespace gander::learning::lcl
