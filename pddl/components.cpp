#include "pddl/components.hpp"

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/strong_components.hpp>

namespace gander::pddl {

std::vector<uint32_t> strong_components(size_t vertex_count, const std::vector<Dependency>& dependencies) {
  const boost::adjacency_list<> graph(dependencies.begin(), dependencies.end(), vertex_count);
  std::vector<uint32_t> components(vertex_count);
  boost::strong_components(graph, components.data());
  return components;
}

}  // namespace gander::pddl
