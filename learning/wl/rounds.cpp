#include "learning/wl/rounds.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

namespace gander::learning {

void refine_round(const Adjacency& adjacency, uint32_t edge_labels, std::span<const Colour> own,
                  std::span<const Colour> heard, bool multiset, std::span<Colour> refined) {
  constexpr size_t kFewMessages = 16;
  std::vector<uint64_t> offered(heard.size() * edge_labels);
  for (size_t node = 0; node < heard.size(); ++node) {
    for (uint32_t label = 0; label < edge_labels; ++label)
      offered[node * edge_labels + label] = message_of(heard[node], label);
  }
  std::vector<uint64_t> distinct;
  for (size_t receiver = 0; receiver < adjacency.size(); ++receiver) {
    uint64_t sum = 0;
    distinct.clear();
    for (uint32_t edge = adjacency.starts[receiver]; edge < adjacency.starts[receiver + 1]; ++edge) {
      const uint64_t message = offered[adjacency.senders[edge]];
      if (multiset) {
        sum += message;
      } else if (distinct.size() > kFewMessages || std::ranges::find(distinct, message) == distinct.end()) {
        distinct.push_back(message);
      }
    }
    if (distinct.size() > kFewMessages) {
      std::ranges::sort(distinct);
      distinct.erase(std::unique(distinct.begin(), distinct.end()), distinct.end());
    }
    refined[receiver] = refined_colour(own[receiver], std::accumulate(distinct.begin(), distinct.end(), sum));
  }
}

}  // namespace gander::learning
