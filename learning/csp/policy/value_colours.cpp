#include "learning/csp/policy/value_colours.hpp"

namespace gander::csp {

void ValueColours::refine(const ValueGraph& graph) {
  const size_t values = graph.value_count();
  colours_.resize(kRounds * values);
  for (size_t value = 0; value < values; ++value) colours_[value] = graph.chosen()[value] != 0 ? 1 : 0;

  const learning::Adjacency& scopes = graph.to_constraints();
  for (auto& messages : messages_) messages.resize(2 * scopes.size());
  for (size_t constraint = 0; constraint < scopes.size(); ++constraint) {
    uint32_t heard = 0;
    for (uint32_t edge = scopes.starts[constraint]; edge < scopes.starts[constraint + 1]; ++edge) {
      heard |= 1U << (2 * colours_[scopes.senders[edge] / 2] + scopes.senders[edge] % 2);
    }
    const uint32_t holds = heard >> 3;
    messages_[0][2 * constraint] = 4 * holds + (heard >> 1 & 1);
    messages_[0][2 * constraint + 1] = 4 * holds + 2 + (heard & 1);
    messages_[1][2 * constraint + holds] = 4 * holds + (heard & 3);
  }

  const learning::Adjacency& edges = graph.to_values();
  counts_.assign(kMessages * values, 0);
  for (size_t value = 0; value < values; ++value) {
    const uint8_t* messages = messages_[colours_[value]].data();
    float* counts = &counts_[kMessages * value];
    uint32_t heard = 0;
    for (uint32_t edge = edges.starts[value]; edge < edges.starts[value + 1]; ++edge) {
      const uint8_t message = messages[edges.senders[edge]];
      heard |= 1U << message;
      counts[message] += edges.weights.empty() ? 1 : edges.weights[edge];
    }
    colours_[values + value] = 2 + (colours_[value] << kMessages) + heard;
  }
}

}  // namespace gander::csp
