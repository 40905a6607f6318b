#include "learning/gnn/colour_cache.hpp"

#include <algorithm>
#include <cmath>

namespace gander::learning {
namespace {

constexpr float kOne = 1 << 16;
constexpr float kMaxContribution = 30'000;
constexpr size_t kBookkeepingBytes = 32;  // For each colour.
constexpr size_t kProductsPerWork = 400;
constexpr size_t kWorkPerBatch = 50;

int32_t fixed_point(float value) {
  // In this order, a value that is not a number ends up at a limit too.
  const float scaled = kOne * std::min(kMaxContribution, std::max(-kMaxContribution, value));
  return static_cast<int32_t>(scaled + std::copysign(0.5F, scaled));
}

}  // namespace

ColourCache::ColourCache(const RelationalNetwork& network, const Refinement& refinement,
                         const std::string& device, size_t max_bytes)
    : network_(network),
      refinement_(refinement),
      engine_(make_engine(network.parameters(), {.device = device})),
      host_(make_engine(network.parameters())),
      max_bytes_(max_bytes),
      width_(network.pooled_width()),
      rounds_(refinement.options().rounds + 1) {
  refill();
}

void ColourCache::make_room_for_nodes(size_t more) {
  const size_t bound = refinement_.graph().id_bound() + more;
  if (bound <= rounds_[0].slot_of_node.size()) return;
  for (Round& round : rounds_) round.slot_of_node.resize(bound, kNoSlot);
}

inline void ColourCache::add(std::vector<int64_t>& sums, const Round& round, Slot slot, int sign) const {
  if (slot == kNoSlot || round.contributions.empty()) return;
  const int32_t* values = round.contributions.data() + slot * width_;
  if (width_ == 1) {
    sums[0] += sign * values[0];
    return;
  }
  for (int64_t& sum : sums) sum += sign > 0 ? *values++ : -*values++;
}

void ColourCache::refill() {
  const Graph& graph = refinement_.graph();
  make_room_for_nodes(0);
  bytes_ = 0;
  sums_.assign(width_, 0);
  for (uint32_t number = 0; number < rounds_.size(); ++number) {
    Round& round = rounds_[number];
    round.slots.clear();
    round.colours.clear();
    round.offers.clear();
    round.contributions.clear();
    std::ranges::fill(round.slot_of_node, kNoSlot);
    graph.for_each_node([&](Node node) {
      round.slot_of_node[node] =
          enter(refinement_.colour(node, number), node, number, graph.edges(node), false);
    });
    embed(number);
    for (const Slot slot : round.slot_of_node) add(sums_, round, slot, 1);
    work_ += graph.id_bound();
  }
  byte_limit_ = std::max(max_bytes_, 2 * bytes_);
  score_ = read_out(sums_);
}

void ColourCache::follow_commit() {
  if (bytes_ > byte_limit_) return refill();
  make_room_for_nodes(0);
  for (uint32_t number = 0; number < rounds_.size(); ++number) {
    Round& round = rounds_[number];
    const auto changes = refinement_.changes(number);
    for (const Refinement::Change& change : changes) {
      Slot& slot = round.slot_of_node[change.node];
      add(sums_, round, slot, -1);
      slot = enter(change.after, change.node, number, refinement_.graph().edges(change.node), false);
    }
    embed(number);
    for (const Refinement::Change& change : changes) add(sums_, round, round.slot_of_node[change.node], 1);
    work_ += changes.size();
  }
  score_ = read_out(sums_);
}

// Returns false if a colour is not in the cache.
inline bool ColourCache::add_changes(std::vector<int64_t>& sums) const {
  for (uint32_t number = 0; number < rounds_.size(); ++number) {
    // The parts of a colour that is known do not matter.
    if (!network_.is_pooled(number)) continue;
    const Round& round = rounds_[number];
    for (const Refinement::Change& change : refinement_.changes(number)) {
      if (change.before != kNoColour) add(sums, round, round.slot_of_node[change.node], -1);
      if (change.after == kNoColour) continue;
      const auto found = round.slots.find(change.after);
      if (found == round.slots.end()) return false;
      add(sums, round, found->second, 1);
    }
  }
  return true;
}

double ColourCache::probed_score() {
  work_ += 1 + refinement_.work() / 4;
  probed_sums_ = sums_;
  if (!add_changes(probed_sums_)) {
    if (bytes_ > byte_limit_) refill();
    learn_probed_colours();
    probed_sums_ = sums_;
    add_changes(probed_sums_);
  }
  return read_out(probed_sums_);
}

// The nodes take their probed slots for a moment, since a colour is described by those of the round before.
void ColourCache::learn_probed_colours() {
  make_room_for_nodes(refinement_.changes(0).size());
  for (uint32_t number = 0; number < rounds_.size(); ++number) {
    for (const Refinement::Change& change : refinement_.changes(number)) {
      Slot& slot = rounds_[number].slot_of_node[change.node];
      overwritten_.emplace_back(&slot, slot);
      slot = enter(change.after, change.node, number, change.edges, true);
    }
    embed(number);
    work_ += refinement_.changes(number).size();
  }
  for (const auto& [slot, before] : overwritten_) *slot = before;
  overwritten_.clear();
}

// The colour's slot. A new one waits for `embed`.
ColourCache::Slot ColourCache::enter(Colour colour, Node node, uint32_t round, std::span<const Edge> edges,
                                     bool is_probe) {
  if (colour == kNoColour) return kNoSlot;
  const auto [entry, is_new] = rounds_[round].slots.try_emplace(colour, rounds_[round].colours.size());
  if (is_new) {
    rounds_[round].colours.push_back(colour);
    round == 0 ? network_.add_symbols(colour, symbols_) : describe(node, round, edges, is_probe);
  }
  return entry->second;
}

void ColourCache::describe(Node node, uint32_t round, std::span<const Edge> edges, bool is_probe) {
  const Round& heard = rounds_[round - 1];
  const size_t labels = network_.shape().edge_labels;
  if (message_counts_.size() < heard.colours.size() * labels)
    message_counts_.resize(2 * heard.colours.size() * labels);
  messages_.clear();
  const auto hear = [&](Node sender, uint32_t label) {
    const Slot slot = heard.slot_of_node[sender];
    if (slot == kNoSlot || label >= labels) return;
    if (message_counts_[slot * labels + label]++ == 0) messages_.emplace_back(slot, label, 0);
  };
  for (const Edge edge : edges) hear(edge.neighbour, edge.label);
  // The graph does not have the edges to the nodes that a probe adds.
  for (const Refinement::Change& change : refinement_.changes(0)) {
    if (!is_probe || change.before != kNoColour) continue;
    for (const Edge edge : change.edges) {
      if (edge.neighbour == node) hear(change.node, edge.label);
    }
  }
  for (Palette::Message& message : messages_)
    message.count = std::exchange(message_counts_[message.colour * labels + message.edge_label], 0);
  // In an order that depends on the colour alone, so that its embedding is the same each time, to the last
  // bit.
  std::ranges::sort(messages_, {}, [&](const Palette::Message& message) {
    return std::pair(message.edge_label, heard.colours[message.colour]);
  });
  network_.add_receiver(rounds_[refinement_.options().previous(round)].slot_of_node[node], messages_, inbox_);
  work_ += 3 + edges.size() / 4 + 2 * messages_.size();
}

void ColourCache::embed(uint32_t number) {
  const size_t count = number == 0 ? symbols_.size() : inbox_.size();
  if (count == 0) return;
  const RelationalNetwork::Shape& shape = network_.shape();
  const auto offers_of = [&](uint32_t round) { return borrow(*host_, rounds_[round].offers, shape.width); };
  const Tensor on_host = number == 0
                             ? network_.encode(*host_, symbols_)
                             : RelationalNetwork::receive(offers_of(shape.wl.previous(number)),
                                                          offers_of(number - 1), inbox_, shape.reduce);
  const Tensor embeddings = borrow(*engine_, values_of(on_host), shape.width);
  Round& round = rounds_[number];
  size_t values = 0;
  if (number < shape.wl.rounds) {
    const Tensor offers = network_.offer(number, embeddings);
    round.offers.insert(round.offers.end(), values_of(offers).begin(), values_of(offers).end());
    values += offers.size();
  }
  work_ += kWorkPerBatch + values * shape.width / kProductsPerWork;
  if (network_.is_pooled(number)) {
    const Tensor contributions = network_.contribute(number, embeddings);
    round.contributions.resize(round.contributions.size() + contributions.size());
    std::ranges::transform(values_of(contributions), round.contributions.end() - contributions.size(),
                           fixed_point);
    values += contributions.size();
  }
  bytes_ += sizeof(float) * values + kBookkeepingBytes * count;
  symbols_.clear();
  inbox_.clear();
}

double ColourCache::read_out(const std::vector<int64_t>& sums) {
  if (!network_.shape().has_head) return static_cast<double>(sums[0]) / kOne;
  pooled_.resize(width_);
  std::ranges::transform(sums, pooled_.begin(), [](int64_t sum) { return static_cast<float>(sum) / kOne; });
  const Tensor score = network_.read_out(borrow(*engine_, pooled_, width_));
  work_ += kWorkPerBatch / 2 + width_ * width_ / kProductsPerWork;
  return values_of(score)[0];
}

}  // namespace gander::learning
