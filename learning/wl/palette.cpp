#include "learning/wl/palette.hpp"

#include <algorithm>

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

uint32_t Palette::add_colour_of(const Refinement& refinement, Node node, uint32_t round,
                                FunctionRef<uint32_t(Node, uint32_t)> number_of) {
  if (round == 0) return add({.label = refinement.graph().label(node)});
  messages_.clear();
  for (const Edge edge : refinement.graph().edges(node))
    messages_.emplace_back(number_of(edge.neighbour, round - 1), edge.label, 1);
  std::ranges::sort(messages_);
  auto end = messages_.begin();
  for (const Message message : messages_) {
    if (end == messages_.begin() || end[-1].colour != message.colour ||
        end[-1].edge_label != message.edge_label) {
      *end++ = message;
    } else if (refinement.options().multiset) {
      ++end[-1].count;
    }
  }
  return add({.round = round,
              .own = number_of(node, refinement.options().previous(round)),
              .messages = {messages_.begin(), end}});
}

void Palette::add_all(const Refinement& refinement) {
  const auto number_of = [&](Node node, uint32_t round) { return find(refinement.colour(node, round)); };
  for (uint32_t round = 0; round <= refinement.options().rounds; ++round) {
    refinement.graph().for_each_node([&](Node node) {
      if (refinement.colour(node, round) != kNoColour && number_of(node, round) == kUnknown)
        add_colour_of(refinement, node, round, number_of);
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
