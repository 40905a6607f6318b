#include "learning/wl/palette.hpp"

#include <map>

namespace gander::learning {

uint32_t Palette::add(Definition definition) {
  Colour colour = colour_of_label(definition.label);
  if (definition.round > 0) {
    uint64_t sum = 0;
    for (const Message& message : definition.messages) {
      sum += message.count * message_of(colours_[message.colour], message.edge_label);
    }
    colour = refined_colour(colours_[definition.own], sum);
  }
  const auto [entry, is_new] = numbers_.try_emplace(colour, size());
  if (is_new) {
    definitions_.push_back(std::move(definition));
    colours_.push_back(colour);
  }
  return entry->second;
}

void Palette::add_all(const Refinement& refinement) {
  const Graph& graph = refinement.graph();
  const WlOptions& options = refinement.options();
  for (uint32_t round = 0; round <= options.rounds; ++round) {
    graph.for_each_node([&](Node node) {
      const Colour colour = refinement.colour(node, round);
      if (colour == kNoColour || find(colour) != kUnknown) return;
      if (round == 0) {
        add({.label = graph.label(node)});
        return;
      }
      std::map<std::pair<uint32_t, uint32_t>, uint32_t> counts;
      for (const Edge edge : graph.edges(node)) {
        ++counts[{find(refinement.colour(edge.neighbour, round - 1)), edge.label}];
      }
      Definition definition{.round = round, .own = find(refinement.colour(node, options.previous(round)))};
      for (const auto& [message, count] : counts) {
        definition.messages.push_back({message.first, message.second, options.multiset ? count : 1});
      }
      add(std::move(definition));
    });
  }
}

Palette Palette::subset(std::vector<bool> wanted, std::vector<uint32_t>& kept) const {
  for (size_t number = size(); number-- > 0;) {
    const Definition& whole = definitions_[number];
    if (!wanted[number] || whole.round == 0) continue;
    wanted[whole.own] = true;
    for (const Message& message : whole.messages) wanted[message.colour] = true;
  }
  Palette result;
  kept.clear();
  for (uint32_t number = 0; number < size(); ++number) {
    if (!wanted[number]) continue;
    Definition renumbered = definitions_[number];
    if (renumbered.round > 0) renumbered.own = result.find(colours_[renumbered.own]);
    for (Message& message : renumbered.messages) message.colour = result.find(colours_[message.colour]);
    result.add(std::move(renumbered));
    kept.push_back(number);
  }
  return result;
}

}  // namespace gander::learning
