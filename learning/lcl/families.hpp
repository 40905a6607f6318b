#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/random.hpp"
#include "learning/graph/edge_list.hpp"

namespace gander::learning::lcl {

// A distribution of graphs to train or test on. docs/lcl.md defines each.
struct Family {
  std::string name = "random";
  uint32_t vertices = 16;

  EdgeList draw(Random& random) const;
};

const std::vector<std::string>& family_names();

}  // namespace gander::learning::lcl
