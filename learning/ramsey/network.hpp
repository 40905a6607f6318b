#pragma once

#include <memory>

#include "learning/ramsey/positions.hpp"
#include "learning/ramsey/q_learning.hpp"

namespace gander::ramsey {

class QNetwork {
 public:
  virtual ~QNetwork() = default;
  // One row for each move that was asked about.
  virtual learning::Tensor operator()(learning::Engine& engine, Positions& positions) const = 0;
};

std::unique_ptr<QNetwork> make_network(const Settings& settings, learning::Parameters& parameters);

// The network and its parameters must outlive the agent, which sees their changes at once.
std::unique_ptr<QAgent> make_network_agent(const QNetwork& network, const learning::Parameters& parameters,
                                           const Settings& settings, Rules rules);

}  // namespace gander::ramsey
