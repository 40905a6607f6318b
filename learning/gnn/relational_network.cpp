#include "learning/gnn/relational_network.hpp"

#include <array>
#include <cmath>

namespace gander::learning {
namespace {

// A contribution within this of zero becomes zero, so that what does not matter ties exactly.
constexpr std::array<float, 1> kDeadZone{0.1F};

// The gradient passes straight through, or a row that had fallen into the zone could never leave it.
Tensor shrink(const Tensor& x) {
  const Tensor zone = borrow(*x.engine, kDeadZone, 1);
  const Tensor fixed = detach(x);
  return x - (activate(fixed + zone, Activation::relu) - maximum(fixed, zone));
}

}  // namespace

std::vector<Colour> first_colours(const Palette& palette) {
  std::vector<Colour> colours;
  for (uint32_t number = 0; number < palette.size(); ++number) {
    if (palette.definition(number).round == 0) colours.push_back(palette.colour(number));
  }
  return colours;
}

void Inbox::clear() {
  own.clear();
  by_label.clear();
  lists.clear();
}

// One more symbol, which every node has, serves as the bias.
RelationalNetwork::RelationalNetwork(const Shape& shape, std::span<const Colour> first_colours, uint64_t seed)
    : shape_(shape),
      parameters_(seed),
      embedding_(parameters_, "labels", first_colours.size() + 1, shape.width,
                 shape.has_head ? 1 / std::sqrt(first_colours.size() + 1.0F) : 1) {
  for (const Colour colour : first_colours) symbols_.emplace(colour, symbols_.size() + 1);
  for (uint32_t round = 0; round <= shape.wl.rounds; ++round) {
    const std::string number = std::to_string(round);
    if (round < shape.wl.rounds)
      offers_.emplace_back(parameters_, "offer" + number, shape.width, (shape.edge_labels + 1) * shape.width);
    if (!shape.has_head) readouts_.emplace_back(parameters_, "readout" + number, shape.width, 1);
  }
  if (shape.has_head) head_.emplace(parameters_, "head", std::vector{shape.width, shape.width, size_t{1}});
}

void RelationalNetwork::add_symbols(Colour first_colour, Adjacency& symbols) const {
  if (const auto found = symbols_.find(first_colour); found != symbols_.end()) symbols.add(found->second);
  symbols.add_receiver_of(0);
}

void RelationalNetwork::add_receiver(uint32_t own, std::span<const Palette::Message> messages,
                                     Inbox& inbox) const {
  const uint32_t stride = shape_.edge_labels + 1;
  inbox.own.add_receiver_of(own * stride + shape_.edge_labels);
  for (size_t number = 0; number < messages.size(); ++number) {
    const auto [sender, label, count] = messages[number];
    if (label >= shape_.edge_labels) break;
    inbox.by_label.add(sender * stride + label, static_cast<float>(count));
    if (number + 1 < messages.size() && messages[number + 1].edge_label == label) continue;
    inbox.lists.add(inbox.by_label.size());
    inbox.by_label.end_receiver();
  }
  inbox.lists.end_receiver();
}

Tensor RelationalNetwork::encode(Engine& engine, const Adjacency& symbols) const {
  return embedding_(engine, symbols);
}

Tensor RelationalNetwork::offer(uint32_t round, const Tensor& embeddings) const {
  return reshape(offers_[round](embeddings), shape_.width);
}

Tensor RelationalNetwork::receive(const Tensor& own_offers, const Tensor& heard_offers, const Inbox& inbox,
                                  Reduce reduce) {
  const Tensor heard = gather(gather(heard_offers, inbox.by_label, reduce), inbox.lists);
  return activate(gather(own_offers, inbox.own) + heard, Activation::relu);
}

Tensor RelationalNetwork::contribute(uint32_t round, const Tensor& embeddings) const {
  return shape_.has_head ? embeddings : shrink(readouts_[round](embeddings));
}

RelationalNetwork::Pass RelationalNetwork::run(Engine& engine, const Circuit& circuit) const {
  Pass pass{std::vector<Tensor>(shape_.wl.rounds + 1)};
  std::vector<Tensor> offers;
  Tensor pooled;
  for (uint32_t round = 0; round <= shape_.wl.rounds; ++round) {
    const Tensor embeddings = round == 0 ? encode(engine, circuit.symbols)
                                         : receive(offers[shape_.wl.previous(round)], offers[round - 1],
                                                   circuit.inboxes[round - 1], shape_.reduce);
    if (round < shape_.wl.rounds) offers.push_back(offer(round, embeddings));
    if (!is_pooled(round)) continue;
    pass.contributions[round] = contribute(round, embeddings);
    const Tensor sums = gather(pass.contributions[round], circuit.pools[round]);
    pooled = pooled ? pooled + sums : sums;
  }
  pass.scores = read_out(pooled);
  return pass;
}

}  // namespace gander::learning
