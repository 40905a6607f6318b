#include "learning/gnn/convolutions.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

#include "base/error.hpp"
#include "learning/graph/generators.hpp"

namespace gander::learning {
namespace {

constexpr size_t kWidth = 8;
constexpr size_t kEdgeWidth = 3;
using Row = std::vector<float>;

Row plus(Row left, const Row& right, float factor = 1) {
  for (size_t column = 0; column < left.size(); ++column) left[column] += factor * right[column];
  return left;
}

Row relu(Row row) {
  for (float& value : row) value = std::max(value, 0.0F);
  return row;
}

struct Neighbour {
  Row node;
  Row edge;
  float degree;
};

// The layers' formulas for one node, written with loops.
struct Formulas {
  const Parameters& parameters;
  Row own;
  std::vector<Neighbour> neighbours;

  Row named(const std::string& name) const {
    const auto found = std::ranges::find(parameters.named(), "layer." + name, &Parameters::Named::name);
    if (found == parameters.named().end()) return {};
    const auto first = parameters.values().begin() + found->place.offset;
    return {first, first + found->place.size()};
  }
  Row linear(const std::string& name, const Row& x) const {
    const Row weights = named(name + ".weights");
    Row out = named(name + ".bias");
    out.resize(weights.size() / x.size());
    for (size_t at = 0; at < weights.size(); ++at) out[at % out.size()] += x[at / out.size()] * weights[at];
    return out;
  }
  Row on_arc(const std::string& name, const Neighbour& neighbour) const {
    return plus(plus(linear(name + ".receiver", own), linear(name + ".sender", neighbour.node)),
                linear(name + ".edge", neighbour.edge));
  }
  Row sent(const Neighbour& neighbour) const {
    return plus(linear("sent", neighbour.node), linear("edge", neighbour.edge));
  }
  Row largest(const std::function<Row(const Neighbour&)>& message) const {
    Row best(kWidth, neighbours.empty() ? 0 : -1e9F);
    for (const Neighbour& neighbour : neighbours) {
      std::ranges::transform(best, message(neighbour), best.begin(), std::ranges::max);
    }
    return best;
  }

  Row result(const std::string& kind) const {
    if (kind == "edgeconv")
      return largest([&](auto& other) { return linear("message.2", relu(on_arc("message.1", other))); });
    if (kind == "gin")
      return linear("update.2", relu(linear("update.1", plus(result("edgeconv"), own, named("own")[0]))));
    if (kind == "pgn") {
      return plus(linear("own", own),
                  linear("heard", largest([&](auto& other) { return relu(on_arc("message", other)); })));
    }
    const auto degree = static_cast<float>(neighbours.size());
    Row sum = plus(Row(kWidth), linear("own", own), kind == "gcn" ? 1 / (degree + 1) : 1);
    for (const Neighbour& neighbour : neighbours) {
      if (kind == "sage") sum = plus(sum, linear("heard", neighbour.node), 1 / degree);
      if (kind == "gcn")
        sum = plus(sum, relu(sent(neighbour)), 1 / std::sqrt((degree + 1) * (neighbour.degree + 1)));
      for (size_t column = 0; column < kWidth; ++column) {
        if (kind == "gated-gcn") {
          sum[column] +=
              linear("sent", neighbour.node)[column] / (1 + std::exp(-on_arc("gate", neighbour)[column]));
        }
        if (kind == "gat") sum[column] += attention(neighbour, column / 2) * sent(neighbour)[column];
      }
    }
    return sum;
  }
  float attention(const Neighbour& neighbour, size_t head) const {
    const auto odds = [&](const Neighbour& other) {
      const float score = on_arc("attention", other)[head];
      return std::exp(std::max(score, kLeakySlope * score));
    };
    return odds(neighbour) /
           std::transform_reduce(neighbours.begin(), neighbours.end(), 0.0F, std::plus(), odds);
  }
};

Row row_of(std::span<const float> matrix, size_t row, size_t width) {
  return {matrix.begin() + row * width, matrix.begin() + (row + 1) * width};
}

}  // namespace

TEST_CASE("every kind of message passing follows its formula") {
  Random random(1);
  EdgeList graph = erdos_renyi(7, 0.5, random);
  ++graph.vertex_count;  // One with no neighbours.
  Row nodes(graph.vertex_count * kWidth);
  Row edges(graph.edges.size() * kEdgeWidth);
  for (Row* matrix : {&nodes, &edges})
    std::ranges::generate(*matrix, [&] { return 2 * random.uniform() - 1; });
  std::vector<uint32_t> edge_of;
  const Adjacency lists = graph.to_adjacency(&edge_of);

  for (const std::string& kind : convolution_kinds()) {
    CAPTURE(kind);
    Parameters parameters(2);
    const auto layer = make_convolution(kind, parameters, "layer", kWidth, kEdgeWidth);
    const auto engine = make_engine(parameters);
    const Tensor x = input(*engine, nodes, kWidth);
    const Tensor result = (*layer)(x, x, input(*engine, edges, kEdgeWidth), Arcs(lists, edge_of));
    for (size_t node = 0; node < graph.vertex_count; ++node) {
      Formulas formulas{parameters, row_of(nodes, node, kWidth)};
      for (uint32_t arc = lists.starts[node]; arc < lists.starts[node + 1]; ++arc) {
        formulas.neighbours.push_back({row_of(nodes, lists.senders[arc], kWidth),
                                       row_of(edges, edge_of[arc], kEdgeWidth),
                                       static_cast<float>(graph.degrees()[lists.senders[arc]])});
      }
      for (const float gap : plus(formulas.result(kind), row_of(values_of(result), node, kWidth), -1)) {
        REQUIRE(std::abs(gap) < 1e-4);
      }
    }
  }
  Parameters parameters;
  CHECK_THROWS_AS(make_convolution("other", parameters, "layer", kWidth, kEdgeWidth), Error);
}

}  // namespace gander::learning
