#include "learning/lcl/model.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <numbers>

#include "base/error.hpp"
#include "base/files.hpp"
#include "learning/gnn/stored_weights.hpp"
#include "learning/lcl/catalogue.hpp"
#include "learning/lcl/luby.hpp"

namespace gander::learning::lcl {
namespace {

constexpr std::string_view kModule = "lcl";

// Null if the design is sound.
const char* fault_of(const Design& design) {
  if (design.problem == nullptr) return "the problem is unknown";
  if ((design.method != "gnn" && !design.is_wl()) || (design.states != "small" && design.states != "large") ||
      (design.is_supervised() && design.teacher != "guided" && design.teacher != "unguided") ||
      (design.cells != "uniform" && !design.has_scaled_cells()) ||
      std::ranges::count(convolution_kinds(), design.layer) == 0) {
    return "a part of the design is unknown";
  }
  if (design.width < 1 || design.width > Design::kMaxWidth) return "the width must be from 1 to 1024";
  if (design.is_wl() && design != Design{design.problem, design.method}) {
    return "--teacher, --layer, --width, --states and --cells apply only to --method gnn";
  }
  if (design.layer == "gcn" && !design.is_supervised()) {
    return "a gcn layer needs the neighbours' degrees, which agents do not see";
  }
  if (design.is_supervised() && design.problem->palette != nullptr) {
    return "the supervised baselines predict one of two labels, so they cannot learn a colouring";
  }
  if (design.is_supervised() && design.states != "small") return "the supervised baselines have no states";
  return nullptr;
}

// The agents' network is a dozen layers deep with nothing to normalise it. These weights keep the variance of
// a signal, which the usual ones cut to a third at each layer.
void widen_first_weights(Parameters& parameters) {
  for (const auto& [name, place] : parameters.named()) {
    if (!name.ends_with(".weights")) continue;
    for (float& weight : std::span(parameters.edit() + place.offset, place.size()))
      weight *= std::numbers::sqrt3_v<float>;
  }
}

}  // namespace

Algorithm luby_algorithm() {
  return [](Labelling& labelling, uint32_t horizon, Random& random) {
    return play(labelling, luby_round, horizon, random);
  };
}

Model::Model(Design design, uint64_t seed) : design_(std::move(design)), parameters_(seed) {
  if (const char* fault = fault_of(design_)) throw Error(ExitCode::bad_usage, fault);
  if (design_.is_wl()) {
    wl_rules_.emplace(parameters_, design_);
  } else if (design_.is_supervised()) {
    recurrent_network_.emplace(parameters_, design_);
  } else {
    agent_network_.emplace(parameters_, design_);
    widen_first_weights(parameters_);
  }
}

std::unique_ptr<Model> Model::parse(std::string_view text, std::string_view source) {
  std::unique_ptr<Model> model;
  open_model(text, source, kModule, [&](const Json& json) {
    const uint32_t width = whole_number(json.at("width"), 1, Design::kMaxWidth, "its width is out of range");
    const Design design{problem_named(json.at("problem").get<std::string>()),
                        json.at("method"),
                        json.at("teacher"),
                        json.at("layer"),
                        width,
                        json.at("states"),
                        json.at("cells")};
    if (const char* fault = fault_of(design)) expect(false, fault);
    model = std::make_unique<Model>(design);
    weights_from_json(json.at("weights"), model->parameters_);
  });
  return model;
}

std::unique_ptr<Model> Model::read(const std::filesystem::path& path) {
  return parse(read_file(path), path.string());
}

std::string Model::to_text(const std::string& training) const {
  return seal_model(kModule, {{"problem", design_.problem->name},
                              {"method", design_.method},
                              {"teacher", design_.teacher},
                              {"layer", design_.layer},
                              {"width", design_.width},
                              {"states", design_.states},
                              {"cells", design_.cells},
                              {"training", training},
                              {"weights", weights_to_json(parameters_)}});
}

std::unique_ptr<Policy> Model::make_policy(const std::string& device) const {
  return wl_rules_ ? wl_rules_->make_policy(parameters_)
                   : agent_network_.value().make_policy(parameters_, device);
}

Algorithm Model::make_algorithm() const {
  if (recurrent_network_) {
    return [this, engine = std::shared_ptr(make_engine(parameters_))](Labelling& labelling, uint32_t horizon,
                                                                      Random& random) {
      const uint32_t rounds = RecurrentNetwork::rounds_for(horizon);
      recurrent_network_->predict(*engine, labelling, rounds, random);
      return rounds;
    };
  }
  return [this, policy = std::shared_ptr(make_policy())](Labelling& labelling, uint32_t horizon,
                                                         Random& random) {
    return play(labelling, greedy_round(*policy, design_), horizon, random);
  };
}

std::string describe(const Design& design) {
  std::string common = fmt::format("--problem {} --method {}", design.problem->name, design.method);
  if (design.is_wl()) return common;
  const std::string network = fmt::format("{} --layer {} --width {}", common, design.layer, design.width);
  if (design.is_supervised()) return fmt::format("{} --teacher {}", network, design.teacher);
  return fmt::format("{} --states {} --cells {}", network, design.states, design.cells);
}

}  // namespace gander::learning::lcl
