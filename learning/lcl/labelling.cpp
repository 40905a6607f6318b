#include "learning/lcl/labelling.hpp"

#include <algorithm>
#include <utility>

#include "learning/graph/colouring.hpp"
#include "learning/graph/lists.hpp"

namespace gander::learning::lcl {

Labelling::Labelling(const Problem& problem, const EdgeList& graph)
    : problem_(&problem),
      graph_(&graph),
      labels_(problem.site == Site::vertex ? graph.vertex_count : graph.edges.size(), kUndecided) {
  uint32_t max_degree = 0;
  tallies_.reserve(graph.vertex_count);
  for (const uint32_t degree : graph.degrees()) {
    tallies_.push_back({degree});
    max_degree = std::max(max_degree, degree);
  }
  if (problem.palette != nullptr) label_count_ = problem.palette(max_degree);
  if (problem.site == Site::vertex) neighbours_ = graph.to_adjacency();
}

void Labelling::set(uint32_t agent, Label label) {
  const Label old = std::exchange(labels_[agent], label);
  const bool has_palette = problem_->palette != nullptr;
  const auto recount = [&](uint32_t vertex) {
    if (old != kUndecided) --tallies_[vertex].decided[has_palette ? 0 : old];
    if (label != kUndecided) ++tallies_[vertex].decided[has_palette ? 0 : label];
  };
  if (problem_->site == Site::vertex) {
    std::ranges::for_each(senders_of(neighbours_, agent), recount);
  } else {
    recount(graph_->edges[agent].one);
    recount(graph_->edges[agent].other);
  }
}

bool Labelling::accepts(uint32_t agent, Label label) const {
  if (label >= label_count_) return false;
  View view{label};
  if (problem_->palette != nullptr) {
    view.around.size = degree(agent);
    view.alike = std::ranges::count(senders_of(neighbours_, agent), label,
                                    [&](uint32_t other) { return labels_[other]; });
  } else if (problem_->site == Site::vertex) {
    view.around = {degree(agent), tallies_[agent].decided[kIn], tallies_[agent].decided[kOut]};
  } else {
    const auto others_at = [&](uint32_t vertex) {
      Tally tally = tallies_[vertex];
      if (labels_[agent] != kUndecided) --tally.decided[labels_[agent]];
      return Neighbours{tally.degree - 1, tally.decided[kIn], tally.decided[kOut]};
    };
    const Neighbours one = others_at(graph_->edges[agent].one);
    const Neighbours other = others_at(graph_->edges[agent].other);
    view.ends = {one, other};
    view.around = {one.size + other.size, one.in + other.in, one.out + other.out};
  }
  return problem_->accepts(view);
}

std::vector<uint32_t> Labelling::rejected() const {
  std::vector<uint32_t> agents;
  for (uint32_t agent = 0; agent < size(); ++agent) {
    if (!accepts(agent)) agents.push_back(agent);
  }
  return agents;
}

uint32_t Labelling::pack_colours() {
  return learning::pack_colours(labels_, label_count_);
}

}  // namespace gander::learning::lcl
