#include "learning/lcl/supervised.hpp"

#include <algorithm>

#include "learning/lcl/luby.hpp"
#include "learning/rl/decision.hpp"

namespace gander::learning::lcl {
namespace {

std::vector<uint32_t> fresh_draws(size_t count, Random& random) {
  std::vector<uint32_t> draws(count);
  for (uint32_t& draw : draws) draw = random.next() >> 32;
  return draws;
}

std::vector<std::vector<uint32_t>> draws_by_round(uint32_t rounds, size_t agents, Random& random) {
  std::vector<std::vector<uint32_t>> draws(rounds);
  for (auto& round : draws) round = fresh_draws(agents, random);
  return draws;
}

// The cell has one column among dozens, so it is made large enough to be noticed from the start.
Tensor cells_of(Engine& engine, std::span<const uint32_t> draws) {
  std::vector<float> cells;
  for (const uint32_t draw : draws) cells.push_back(static_cast<float>(draw) * 0x1p-28F - 8);
  return input(engine, cells, 1);
}

Tensor zeros(Engine& engine, size_t rows, size_t columns) {
  return input(engine, std::vector<float>(rows * columns), columns);
}

// For each edge, its two arcs.
Adjacency directions_of(std::span<const uint32_t> edge_of_arc) {
  Adjacency directions;
  directions.senders.resize(edge_of_arc.size());
  for (uint32_t edge = 0; 2 * edge < edge_of_arc.size(); ++edge) directions.starts.push_back(2 * edge + 2);
  std::vector<uint32_t> places = directions.starts;
  for (uint32_t arc = 0; arc < edge_of_arc.size(); ++arc)
    directions.senders[places[edge_of_arc[arc]]++] = arc;
  return directions;
}

}  // namespace

RecurrentNetwork::RecurrentNetwork(Parameters& parameters, const Design& design)
    : design_(design),
      vertex_cell_(parameters, "vertex_cell", design.width + 1, design.width),
      edge_cell_(parameters, "edge_cell", design.width + 1, design.width),
      convolution_(make_convolution(design.layer, parameters, "convolution", design.width, design.width)),
      vertex_norm_(parameters, "vertex_norm", design.width),
      decoder_(parameters, "decoder", {design.width, design.width, 2}) {
  if (design.problem->site != Site::edge) return;
  edge_update_.emplace(parameters, design.width);
  edge_norm_.emplace(parameters, "edge_norm", design.width);
}

Tensor RecurrentNetwork::scores(Engine& engine, const EdgeList& graph, const Draws& draws,
                                Random& random) const {
  const bool on_edges = design_.problem->site == Site::edge;
  std::vector<uint32_t> edge_of_arc;
  Adjacency neighbours = graph.to_adjacency(&edge_of_arc);
  const Arcs arcs(std::move(neighbours), edge_of_arc);
  const Adjacency directions = directions_of(edge_of_arc);
  Tensor vertices = zeros(engine, graph.vertex_count, design_.width);
  Tensor edges = zeros(engine, graph.edges.size(), design_.width);
  for (const std::vector<uint32_t>& own : draws) {
    const std::vector<uint32_t> others = fresh_draws(on_edges ? vertices.rows : edges.rows, random);
    const Tensor vertex_input =
        vertex_cell_(join_columns({vertices, cells_of(engine, on_edges ? others : own)}));
    const Tensor edge_input = edge_cell_(join_columns({edges, cells_of(engine, on_edges ? own : others)}));
    const Tensor heard = (*convolution_)(vertex_input, vertex_input, edge_input, arcs);
    vertices = vertex_norm_(vertices + heard);
    if (!on_edges) continue;
    edges = (*edge_norm_)(edges +
                          (*edge_update_)(edge_update_->prepare(heard, edge_input), arcs.ends, directions));
  }
  return decoder_(on_edges ? edges : vertices);
}

void RecurrentNetwork::predict(Engine& engine, Labelling& labelling, uint32_t rounds, Random& random) const {
  const Draws draws = draws_by_round(rounds, labelling.size(), random);
  const Tensor result = scores(engine, labelling.graph(), draws, random);
  const std::span<const float> values = values_of(result);
  for (uint32_t agent = 0; agent < labelling.size(); ++agent) {
    labelling.set(agent, values[2 * agent + kIn] > values[2 * agent + kOut] ? kIn : kOut);
  }
}

double RecurrentNetwork::add_gradient(Engine& engine, Labelling& labelling, uint32_t rounds, Random& random,
                                      std::span<float> gradient) const {
  if (labelling.size() == 0) return 0;
  const Draws draws = draws_by_round(rounds, labelling.size(), random);
  size_t played = 0;
  const auto teach = [&](Frontier& frontier) {
    if (design_.teacher == "guided" && played < rounds) {
      for (Frontier::Member& agent : frontier.agents()) agent.draw = draws[played][agent.id];
    }
    ++played;
    luby_round(frontier);
  };
  // Every round decides at least the agent with the highest draw.
  play(labelling, teach, labelling.size(), random);

  // Cross-entropy is REINFORCE's loss with the teacher's choices and an advantage of 1.
  Slope slope{scores(engine, labelling.graph(), draws, random),
              std::vector<float>(2 * size_t{labelling.size()})};
  const std::vector<uint32_t> groups = rl::equal_groups(labelling.size(), 2);
  rl::Decision decision;
  decision.take_best(values_of(slope.output), groups);
  double loss = 0;
  for (uint32_t agent = 0; agent < labelling.size(); ++agent) {
    decision.choices[agent] = labelling[agent] == kIn ? kIn : kOut;
    loss -= std::max(decision.log_probability(groups, agent), -40.0F);
  }
  const std::vector<float> shares(labelling.size(), 1.0F / static_cast<float>(labelling.size()));
  rl::add_reinforce_gradient(decision, groups, shares, 0, slope.values);
  engine.backward({slope}, gradient.data());
  return loss / labelling.size();
}

}  // namespace gander::learning::lcl
