#include "learning/lcl/frontier.hpp"

#include <algorithm>
#include <cmath>

namespace gander::learning::lcl {
namespace {

constexpr uint32_t kGone = UINT32_MAX;

// The verifier is asked about random colours. If even one is free, this all but never gives up.
Label draw_offer(const Labelling& labelling, uint32_t vertex, Random& random) {
  const uint32_t colours = labelling.problem().palette(labelling.degree(vertex));
  Label offer = random.below(colours);
  for (uint64_t tries = uint64_t{40} * colours; tries > 0 && !labelling.accepts(vertex, offer); --tries) {
    offer = random.below(colours);
  }
  return offer;
}

}  // namespace

Frontier::Frontier(Labelling& labelling) : labelling_(labelling) {
  const EdgeList& graph = labelling.graph();
  vertices_.reserve(graph.vertex_count);
  edges_.reserve(graph.edges.size());
  links_.reserve(graph.edges.size());
  for (uint32_t vertex = 0; vertex < graph.vertex_count; ++vertex) vertices_.push_back({vertex});
  for (uint32_t edge = 0; edge < graph.edges.size(); ++edge) {
    edges_.push_back({edge});
    links_.push_back({graph.edges[edge].one, graph.edges[edge].other});
  }
  shrink();
}

void Frontier::deal(Random& random) {
  for (Member& vertex : vertices_) vertex.draw = random.next() >> 32;
  for (Member& edge : edges_) edge.draw = random.next() >> 32;
  if (labelling_.problem().palette == nullptr) return;
  offers_.clear();
  for (const Member& vertex : vertices_) offers_.push_back(draw_offer(labelling_, vertex.id, random));
}

void Frontier::shrink() {
  const auto is_open = [&](const Member& agent) { return labelling_[agent.id] == kUndecided; };
  std::vector<uint32_t> places(vertices_.size(), kGone);
  if (site() == Site::edge) {
    for (size_t edge = 0; edge < edges_.size(); ++edge) {
      if (is_open(edges_[edge])) places[links_[edge].one] = places[links_[edge].other] = 0;
    }
  }
  uint32_t kept = 0;
  for (size_t vertex = 0; vertex < vertices_.size(); ++vertex) {
    if (site() == Site::vertex ? !is_open(vertices_[vertex]) : places[vertex] == kGone) continue;
    places[vertex] = kept;
    vertices_[kept++] = vertices_[vertex];
  }
  vertices_.resize(kept);

  kept = 0;
  for (size_t edge = 0; edge < edges_.size(); ++edge) {
    if (site() == Site::edge && !is_open(edges_[edge])) continue;
    const Link link{places[links_[edge].one], places[links_[edge].other]};
    if (link.one == kGone || link.other == kGone) continue;
    links_[kept] = link;
    edges_[kept++] = edges_[edge];
  }
  edges_.resize(kept);
  links_.resize(kept);
}

uint32_t horizon_for(uint32_t vertices) {
  return static_cast<uint32_t>(std::ceil(4 * std::log2(std::max(vertices, 16U))));
}

uint32_t play(Labelling& labelling, const Round& round, uint32_t horizon, Random& random) {
  uint32_t rounds = 0;
  for (Frontier frontier(labelling); rounds < horizon && !frontier.agents().empty(); frontier.shrink()) {
    frontier.deal(random);
    round(frontier);
    ++rounds;
  }
  return rounds;
}

}  // namespace gander::learning::lcl
