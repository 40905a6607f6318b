#include <memory>

#include "cli/lcl.hpp"
#include "cli/module_training.hpp"
#include "learning/lcl/training.hpp"

namespace gander::cli {
namespace {

// A linear policy takes far longer steps than a network.
constexpr double kNetworkRate = 0.003;
constexpr double kWlRate = 0.05;

struct TrainOptions {
  std::string problem;
  lcl::Design design;
  lcl::Lessons lessons;
  LclFamilyOptions family{"mixed"};
  ModuleTraining training;
  int64_t width = design.width;
  int64_t batch = lessons.batch;
  int64_t validation_graphs = lessons.validation_graphs;
};

ExitCode run_train(TrainOptions& options) {
  options.design.problem = &lcl_problem(options.problem);
  options.design.width = options.width;
  options.lessons.family = options.family.choose();
  options.lessons.batch = options.batch;
  options.lessons.validation_graphs = options.validation_graphs;
  options.lessons.device = options.training.common.device;
  double& rate = options.training.regimen.rate;
  if (rate == 0) rate = options.design.is_wl() ? kWlRate : kNetworkRate;
  lcl::Model model(options.design, options.training.common.seed);
  options.training.run({}, [&](const learning::Regimen& regimen, const ModuleTraining::Save& save) {
    lcl::train(model, options.lessons, regimen, save);
  });
}

}  // namespace

void declare_lcl_train(CLI::App& group) {
  const auto options = std::make_shared<TrainOptions>();
  Command command(group, "train", "Learn a local algorithm from a problem's verifier.",
                  "gander lcl train --problem mis --method wl --output mis.model");
  lcl::Design& design = options->design;
  lcl::Rewards& rewards = options->lessons.rewards;
  declare_lcl_problem(command, options->problem);
  command.choice("--method", design.method, {"gnn", "wl"}, "A network, or a linear policy over WL colours");
  command.choice("--teacher", design.teacher, {"verifier", "guided", "unguided"},
                 "Learn from rewards, or from Luby's labels with or without the random values behind them");
  command.choice("--layer", design.layer, learning::convolution_kinds(),
                 "The network's message-passing layer");
  command.integer("--width", options->width, 1, UINT32_MAX, "The network's width (default: 16)");
  command.choice("--states", design.states, {"small", "large"},
                 "5 states for the agents, or 10 and 5 for their helpers");
  command.choice("--cells", design.cells, {"scaled", "uniform"},
                 "Random values scaled to the number of rivals, or plain ones");
  options->family.declare(command);
  command.integer("--batch", options->batch, 1, UINT32_MAX,
                  "Graphs for each update and thread (default: 16)");
  command.integer("--validation-graphs", options->validation_graphs, 1, UINT32_MAX,
                  "Graphs that choose the best weights (default: 500)");
  command.real("--discount", rewards.discount, 0, 1, "For each round until the reward");
  command.real("--entropy", rewards.entropy, 0, 10,
               "The first weight of the entropy bonus, which falls to a hundredth");
  options->training.regimen = {
      .updates = 20'000, .rate = kNetworkRate, .final_share = 0.03, .validate_every = 1000};
  options->training.declare(command);
  options->training.regimen.rate = 0;  // Unless it is given, it depends on the method.
  command.run([options] { return run_train(*options); });
}

}  // namespace gander::cli
