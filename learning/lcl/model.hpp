#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "learning/lcl/supervised.hpp"
#include "learning/lcl/wl_rules.hpp"

namespace gander::learning::lcl {

// Labels what is undecided within a horizon, with no repair, and returns the rounds that it took.
using Algorithm = std::function<uint32_t(Labelling&, uint32_t horizon, Random&)>;

Algorithm luby_algorithm();

// A design with its weights. It must outlive the policies and algorithms that it makes.
class Model {
 public:
  // Starts with random weights. Throws `bad_usage` if the parts of the design do not go together.
  explicit Model(Design design, uint64_t seed = 0);
  Model(const Model&) = delete;
  Model& operator=(const Model&) = delete;

  static std::unique_ptr<Model> parse(std::string_view text, std::string_view source);
  static std::unique_ptr<Model> read(const std::filesystem::path& path);
  // `training` records how the weights came about.
  std::string to_text(const std::string& training) const;

  const Design& design() const { return design_; }
  Parameters& parameters() { return parameters_; }
  const Parameters& parameters() const { return parameters_; }

  // The design says which one is there.
  const std::optional<AgentNetwork>& agent_network() const { return agent_network_; }
  const std::optional<WlRules>& wl_rules() const { return wl_rules_; }
  const std::optional<RecurrentNetwork>& recurrent_network() const { return recurrent_network_; }

  // Not for a supervised model, which has no agents.
  std::unique_ptr<Policy> make_policy(const std::string& device = "cpu") const;
  Algorithm make_algorithm() const;

 private:
  Design design_;
  Parameters parameters_;
  std::optional<AgentNetwork> agent_network_;
  std::optional<WlRules> wl_rules_;
  std::optional<RecurrentNetwork> recurrent_network_;
};

// The design as the options of `gander lcl train`.
std::string describe(const Design& design);

}  // namespace gander::learning::lcl
