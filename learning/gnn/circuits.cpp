#include "learning/gnn/circuits.hpp"

#include <algorithm>

namespace gander::learning {
namespace {

constexpr uint32_t kNoRow = UINT32_MAX;

Circuit empty_circuit(const WlOptions& wl) {
  return {{}, std::vector<Inbox>(wl.rounds), std::vector<Adjacency>(wl.rounds + 1)};
}

size_t row_count(const Circuit& circuit, uint32_t round) {
  return round == 0 ? circuit.symbols.size() : circuit.inboxes[round - 1].size();
}

void sort_by_label(std::vector<Palette::Message>& messages) {
  std::ranges::sort(messages, {}, &Palette::Message::edge_label);
}

}  // namespace

Circuit circuit_of(const RelationalNetwork& network, const GraphBatch& batch) {
  const WlOptions& wl = network.shape().wl;
  Circuit circuit = empty_circuit(wl);
  std::vector<std::vector<uint32_t>> rows(wl.rounds + 1, std::vector<uint32_t>(batch.node_count()));
  std::vector<Palette::Message> messages;
  const auto add_row = [&](uint32_t node, uint32_t round) {
    rows[round][node] = row_count(circuit, round);
    circuit.pools[round].add(rows[round][node]);
    if (round == 0) return network.add_symbols(colour_of_label(batch.labels[node]), circuit.symbols);
    messages.clear();
    for (uint32_t edge = batch.neighbours.starts[node]; edge < batch.neighbours.starts[node + 1]; ++edge)
      messages.emplace_back(rows[round - 1][batch.neighbours.senders[edge]], batch.edge_labels[edge], 1);
    sort_by_label(messages);
    network.add_receiver(rows[wl.previous(round)][node], messages, circuit.inboxes[round - 1]);
  };
  for (uint32_t round = 0; round <= wl.rounds; ++round) {
    for (size_t graph = 0; graph < batch.graph_count(); ++graph) {
      for (uint32_t node = batch.members.starts[graph]; node < batch.members.starts[graph + 1]; ++node) {
        if (wl.recolours(batch.sides[node], round)) add_row(node, round);
      }
      circuit.pools[round].end_receiver();
    }
  }
  return circuit;
}

PaletteCircuits::PaletteCircuits(const RelationalNetwork& network, const Palette& palette)
    : network_(network),
      palette_(palette),
      circuit_(empty_circuit(network.shape().wl)),
      rows_(palette.size(), kNoRow) {}

const Circuit& PaletteCircuits::of(std::span<const SparseRow* const> rows, uint32_t first_column) {
  for (const uint32_t number : used_) rows_[number] = kNoRow;
  used_.clear();
  circuit_.symbols.clear();
  for (Inbox& inbox : circuit_.inboxes) inbox.clear();
  for (Adjacency& pool : circuit_.pools) pool.clear();
  for (const SparseRow* row : rows) {
    for (const auto [column, count] : *row) {
      if (column < first_column) continue;
      const uint32_t round = palette_.definition(column - first_column).round;
      if (network_.is_pooled(round))
        circuit_.pools[round].add(row_of(column - first_column), static_cast<float>(count));
    }
    for (Adjacency& pool : circuit_.pools) pool.end_receiver();
  }
  return circuit_;
}

// Adds the colour's row, after those of its parts, if it has none.
uint32_t PaletteCircuits::row_of(uint32_t number) {
  if (rows_[number] != kNoRow) return rows_[number];
  const Palette::Definition& definition = palette_.definition(number);
  rows_[number] = row_count(circuit_, definition.round);
  used_.push_back(number);
  if (definition.round == 0) {
    network_.add_symbols(palette_.colour(number), circuit_.symbols);
    return rows_[number];
  }
  const uint32_t own = row_of(definition.own);
  for (const Palette::Message& message : definition.messages) row_of(message.colour);
  messages_ = definition.messages;
  for (Palette::Message& message : messages_) message.colour = rows_[message.colour];
  sort_by_label(messages_);
  network_.add_receiver(own, messages_, circuit_.inboxes[definition.round - 1]);
  return rows_[number];
}

}  // namespace gander::learning
