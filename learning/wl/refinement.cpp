#include "learning/wl/refinement.hpp"

namespace gander::learning {

Refinement::Refinement(Graph& graph, const WlOptions& options, const ColourWeights& weights)
    : graph_(graph),
      options_(options),
      weights_(weights),
      stride_(options.rounds + 1),
      cells_(graph.id_bound() * stride_),
      is_removed_(graph.id_bound()),
      changes_(stride_) {
  for (uint32_t round = 0; round <= options.rounds; ++round) {
    graph.for_each_node([&](Node node) {
      if (!options.recolours(graph.side(node), round)) return;
      const Colour colour =
          round == 0 ? colour_of_label(graph.label(node)) : gather(node, round, graph.edges(node));
      recolour(cell(node, round), round, {node, graph.side(node), kNoColour, colour, {}});
      changes_[round].clear();
      tally_steps_.clear();
      ++messages_sent_;
    });
  }
  score_ = score_change_;
}

[[gnu::always_inline]] inline Refinement::Cell& Refinement::save(Node node, uint32_t round) {
  Cell& target = cell(node, round);
  if (!target.is_saved) {
    target.is_saved = true;
    saved_.emplace_back(&target, node, target.colour, target.message_sum, target.weight);
  }
  return target;
}

[[gnu::always_inline]] inline void Refinement::receive(Cell& target, uint64_t message, int32_t step,
                                                       bool tallied) {
  ++messages_sent_;
  if (tallied) {
    std::vector<Tally>& tallies = target.tallies;
    uint32_t index = 0;
    while (index < tallies.size() && tallies[index].message != message) ++index;
    if (index == tallies.size()) tallies.emplace_back(message, 0);
    tally_steps_.emplace_back(&target, index, step);
    const int32_t before = tallies[index].count;
    tallies[index].count += step;
    if (before != 0 && before + step != 0) return;
  }
  target.message_sum += step > 0 ? message : -message;
}

[[gnu::always_inline]] inline Colour Refinement::gather(Node node, uint32_t round,
                                                        std::span<const Edge> edges) {
  Cell& target = cell(node, round);
  for (const Edge edge : edges) {
    receive(target, message_of(colour(edge.neighbour, round - 1), edge.label), 1, needs_tallies(round));
  }
  return refined_colour(colour(node, options_.previous(round)), target.message_sum);
}

[[gnu::always_inline]] inline void Refinement::recolour(Cell& target, uint32_t round, const Change& change) {
  if (change.after == change.before) return;
  int64_t weight = 0;
  if (change.after != kNoColour) {
    if (const auto found = weights_.find(change.after); found != weights_.end()) weight = found->second;
  }
  score_change_ += weight - target.weight;
  target.colour = change.after;
  target.weight = weight;
  // Copying a whole struct that was just written field by field would stall the processor.
  changes_[round].emplace_back(change.node, change.side, change.before, change.after, change.edges);
}

// Recolours the nodes that the edit neither adds nor removes.
inline void Refinement::pass_on_changes(uint32_t round) {
  const size_t first = saved_.size();
  const bool tallied = needs_tallies(round);
  for (const Change& change : changes_[round - 1]) {
    if (options_.alternate && options_.recolours(change.side, round)) continue;
    for (const Edge edge : change.edges) {
      if (is_removed_[edge.neighbour] != 0) continue;
      Cell& target = save(edge.neighbour, round);
      if (change.before != kNoColour) receive(target, message_of(change.before, edge.label), -1, tallied);
      if (change.after != kNoColour) receive(target, message_of(change.after, edge.label), 1, tallied);
    }
  }
  const uint32_t previous = options_.previous(round);
  for (const Change& change : changes_[previous]) {
    const bool stays = change.before != kNoColour && change.after != kNoColour;
    if (stays && options_.recolours(change.side, round)) save(change.node, round);
  }
  for (size_t index = first; index < saved_.size(); ++index) {
    const Node node = saved_[index].node;
    Cell& target = *saved_[index].cell;
    const Colour after = refined_colour(colour(node, previous), target.message_sum);
    if (after != target.colour) {
      recolour(target, round, {node, graph_.side(node), target.colour, after, graph_.edges(node)});
    }
  }
}

int64_t Refinement::propagate(const GraphEdit& edit) {
  if (const size_t bound = graph_.id_bound() + edit.added.size(); bound > is_removed_.size()) {
    is_removed_.resize(bound);
    cells_.resize(bound * stride_);
  }
  saved_.clear();
  tally_steps_.clear();
  score_change_ = 0;
  messages_sent_ = 0;
  for (const Node node : edit.removed) is_removed_[node] = 1;
  for (uint32_t round = 0; round <= options_.rounds; ++round) {
    changes_[round].clear();
    const auto change = [&](Node node, Colour after) {
      Cell& target = save(node, round);
      recolour(target, round, {node, graph_.side(node), target.colour, after, graph_.edges(node)});
    };
    if (round == 0) {
      for (const auto& [node, label] : edit.relabelled) change(node, colour_of_label(label));
    } else {
      pass_on_changes(round);
    }
    for (const Node node : edit.removed) {
      if (options_.recolours(graph_.side(node), round)) change(node, kNoColour);
    }
    for (size_t number = 0; number < edit.added.size(); ++number) {
      const auto [label, side] = edit.added[number];
      if (!options_.recolours(side, round)) continue;
      const Node node = graph_.upcoming_node(number);
      const std::span<const Edge> edges = edit.added_edges[number];
      Cell& target = save(node, round);
      const Colour after = round == 0 ? colour_of_label(label) : gather(node, round, edges);
      recolour(target, round, {node, side, kNoColour, after, edges});
    }
  }
  for (const Node node : edit.removed) is_removed_[node] = 0;
  return score_ + score_change_;
}

int64_t Refinement::probe(const GraphEdit& edit) {
  const int64_t score = propagate(edit);
  for (const SavedCell& saved : saved_) {
    saved.cell->colour = saved.colour;
    saved.cell->message_sum = saved.message_sum;
    saved.cell->weight = saved.weight;
    saved.cell->is_saved = false;
  }
  for (const TallyStep& done : tally_steps_) done.cell->tallies[done.tally].count -= done.step;
  // Between edits no count is zero, so the tallies that are back at zero are new, and end their lists.
  for (const TallyStep& undone : tally_steps_) {
    std::vector<Tally>& tallies = undone.cell->tallies;
    if (!tallies.empty() && tallies.back().count == 0) tallies.pop_back();
  }
  return score;
}

void Refinement::commit(const GraphEdit& edit) {
  score_ = propagate(edit);
  for (const SavedCell& saved : saved_) {
    Cell& target = *saved.cell;
    target.is_saved = false;
    if (target.colour == kNoColour) target.message_sum = 0;
    std::erase_if(target.tallies,
                  [&](Tally tally) { return tally.count == 0 || target.colour == kNoColour; });
  }
  graph_.apply(edit);
}

}  // namespace gander::learning
