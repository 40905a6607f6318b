#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace gander::pddl {

using Dependency = std::pair<uint32_t, uint32_t>;  // The first depends on the second.

// By vertex, its strongly connected component. No component depends on one with a higher number.
std::vector<uint32_t> strong_components(size_t vertex_count, const std::vector<Dependency>& dependencies);

}  // namespace gander::pddl
