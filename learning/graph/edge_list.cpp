#include "learning/graph/edge_list.hpp"

#include <boost/pending/disjoint_sets.hpp>

#include <numeric>
#include <utility>

namespace gander::learning {

std::vector<uint32_t> EdgeList::degrees() const {
  std::vector<uint32_t> degrees(vertex_count);
  for (const WeightedEdge& edge : edges) {
    ++degrees[edge.one];
    ++degrees[edge.other];
  }
  return degrees;
}

std::vector<uint32_t> EdgeList::components() const {
  boost::disjoint_sets_with_storage<> sets(vertex_count);
  for (const WeightedEdge& edge : edges) sets.union_set(size_t{edge.one}, size_t{edge.other});
  constexpr uint32_t kUnnumbered = UINT32_MAX;
  std::vector<uint32_t> parts(vertex_count, kUnnumbered);
  uint32_t count = 0;
  for (size_t vertex = 0; vertex < vertex_count; ++vertex) {
    uint32_t& part = parts[sets.find_set(vertex)];
    if (part == kUnnumbered) part = count++;
    parts[vertex] = part;
  }
  return parts;
}

Adjacency EdgeList::to_adjacency(std::vector<uint32_t>* edge_numbers) const {
  // Each start moves back from the end of its list as that is filled.
  Adjacency lists{degrees(), std::vector<uint32_t>(2 * edges.size())};
  lists.starts.push_back(0);
  std::inclusive_scan(lists.starts.begin(), lists.starts.end(), lists.starts.begin());
  if (edge_numbers != nullptr) edge_numbers->resize(lists.senders.size());
  for (size_t edge = edges.size(); edge-- > 0;) {
    const auto& [one, other, weight] = edges[edge];
    for (const auto& [receiver, sender] : {std::pair(one, other), std::pair(other, one)}) {
      const uint32_t place = --lists.starts[receiver];
      lists.senders[place] = sender;
      if (edge_numbers != nullptr) (*edge_numbers)[place] = edge;
    }
  }
  return lists;
}

}  // namespace gander::learning
