#include "planner/training/network_fitting.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

#include "learning/gnn/circuits.hpp"
#include "learning/gnn/training.hpp"
#include "planner/training/feature_counter.hpp"

namespace gander::planner {
namespace {

using learning::RelationalNetwork;
using learning::SparseRow;

constexpr const char* kCheckpointExtension = ".checkpoint";
constexpr size_t kPosterWidth = 64;
constexpr size_t kPosterBatch = 16;
constexpr size_t kWidth = 32;
constexpr size_t kBatch = 128;
constexpr uint64_t kUpdates = 1000;
constexpr double kHeldOut = 0.15;
constexpr size_t kValidationBatch = 256;
// On the size of each colour's contribution. As for linear models, it doubles with each round.
constexpr float kPenalty = 2e-4F;

// What the network is to make of one row of features: to reach the target, or to match it.
struct Demand {
  const SparseRow* row;
  float target;
  float cost;
  bool is_floor;

  float error(float score) const { return is_floor ? std::min(score - target, 0.0F) : score - target; }
};

struct Syllabus {
  std::array<learning::InequalityGroup, 2> groups;  // They own the rows for ranking.
  std::vector<Demand> training;
  std::vector<Demand> validation;
};

// Rare steps are those that a ranking most needs, so it holds none out. Its candidates are tried on tasks.
Syllabus syllabus_of(const Examples& examples, const FitOptions& fit, uint64_t seed) {
  Syllabus syllabus;
  if (fit.is_regression()) {
    for (size_t state = 0; state < examples.states.size(); ++state)
      syllabus.training.push_back(
          {&examples.states[state], static_cast<float>(examples.steps_left[state]), 1, false});
    Random(seed).shuffle(syllabus.training);
    const auto kept = syllabus.training.end() - static_cast<ptrdiff_t>(kHeldOut * syllabus.training.size());
    syllabus.validation.assign(kept, syllabus.training.end());
    syllabus.training.erase(kept, syllabus.training.end());
    if (syllabus.validation.empty()) syllabus.validation = syllabus.training;
    return syllabus;
  }
  syllabus.groups = ranking_demands(examples, fit.method);
  for (const learning::InequalityGroup& group : syllabus.groups) {
    for (const auto& [row, margin, copies] : group.inequalities) {
      const Demand demand{&row, static_cast<float>(margin),
                          static_cast<float>(group.cost / (margin * margin)), true};
      syllabus.training.insert(syllabus.training.end(), copies, demand);
      syllabus.validation.push_back(demand);
      syllabus.validation.back().cost *= static_cast<float>(copies);
    }
  }
  return syllabus;
}

// Tells one training from another, so that each finds its own checkpoint again.
uint64_t fingerprint(const Syllabus& syllabus, const learning::Palette& palette, uint64_t hash) {
  for (uint32_t number = 0; number < palette.size(); ++number) hash = combine(hash, palette.colour(number));
  for (const Demand& demand : syllabus.training) {
    hash =
        combine(combine(hash, std::bit_cast<uint32_t>(demand.target)), std::bit_cast<uint32_t>(demand.cost));
    for (const auto [column, value] : *demand.row) hash = combine(combine(hash, column), value);
  }
  return hash;
}

class NetworkFit {
 public:
  NetworkFit(const Examples& examples, const NetworkSettings& settings, bool is_poster, uint64_t seed)
      : examples_(examples),
        first_colour_(FeatureCounter::first_colour_column(examples.features)),
        network_(shape_of(examples, settings, is_poster), first_colours(examples.vocabulary.palette), seed),
        parameters_(network_.parameters()),
        distances_(parameters_.add("distances", 1, first_colour_, 0)) {}

  // The network's, and after them the weights of the distances.
  learning::Parameters& parameters() { return parameters_; }

  struct Desk {
    std::unique_ptr<learning::Engine> engine;
    learning::PaletteCircuits circuits;
  };
  Desk desk(const learning::EngineOptions& options) const {
    return {make_engine(parameters_, options), {network_, examples_.vocabulary.palette}};
  }

  // The summed loss. With room for it, also the gradient of the mean loss.
  double assess(Desk& desk, std::span<const Demand> demands, std::span<float> gradient = {}) const {
    std::vector<const SparseRow*> rows(demands.size());
    std::ranges::transform(demands, rows.begin(), &Demand::row);
    const RelationalNetwork::Pass pass = network_.run(*desk.engine, desk.circuits.of(rows, first_colour_));
    std::vector<learning::Slope> slopes{{pass.scores, std::vector<float>(demands.size())}};
    double loss = 0;
    for (size_t number = 0; number < demands.size(); ++number) {
      const Demand& demand = demands[number];
      const std::span distances(demand.row->begin(), std::ranges::lower_bound(*demand.row, first_colour_, {},
                                                                              &learning::Entry::column));
      float score = values_of(pass.scores)[number];
      for (const auto [column, value] : distances)
        score += value * parameters_.values()[distances_.offset + column];
      const float error = demand.error(score);
      loss += demand.cost * error * error;
      if (gradient.empty()) continue;
      const float slope = slopes[0].values[number] = 2 * demand.cost * error / demands.size();
      for (const auto [column, value] : distances) gradient[distances_.offset + column] += slope * value;
    }
    if (gradient.empty()) return loss;
    if (!network_.shape().has_head) add_penalties(pass, slopes);
    desk.engine->backward(slopes, gradient.data());
    return loss;
  }

  HeuristicModel model() const {
    std::vector<double> weights(examples_.columns());
    std::copy_n(parameters_.values().begin() + distances_.offset, first_colour_, weights.begin());
    HeuristicModel model = to_model(examples_, weights, true);
    const auto network = std::make_shared<RelationalNetwork>(network_);
    std::copy_n(parameters_.values().begin(), distances_.offset, network->parameters().edit());
    model.network = network;
    return model;
  }

 private:
  static RelationalNetwork::Shape shape_of(const Examples& examples, const NetworkSettings& settings,
                                           bool is_poster) {
    RelationalNetwork::Shape shape{examples.features.wl,
                                   settings.width.value_or(is_poster ? kPosterWidth : kWidth), 1,
                                   settings.reduce, is_poster};
    for (const auto& [label, meaning] : examples.vocabulary.meanings)
      shape.edge_labels = std::max<size_t>(shape.edge_labels, meaning.kinds.size());
    return shape;
  }

  static void add_penalties(const RelationalNetwork::Pass& pass, std::vector<learning::Slope>& slopes) {
    constexpr float kZero = 1e-6F;
    float penalty = kPenalty;
    for (const learning::Tensor& contributions : pass.contributions) {
      slopes.push_back({contributions});
      for (const float value : values_of(contributions))
        slopes.back().values.push_back(std::abs(value) < kZero ? 0 : std::copysign(penalty, value));
      penalty *= 2;
    }
  }

  const Examples& examples_;
  uint32_t first_colour_;
  RelationalNetwork network_;
  learning::Parameters parameters_;
  learning::Parameter distances_;
};

learning::Regimen regimen_for(const NetworkSettings& settings, bool is_poster, size_t demands) {
  if (is_poster) {
    return {.updates = settings.updates.value_or(0),
            .rate = 1e-3,
            .final_share = 1,
            .patience = 10,
            .max_norm = std::numeric_limits<double>::infinity(),
            .validate_every = (demands + kPosterBatch - 1) / kPosterBatch};
  }
  const uint64_t updates = settings.updates.value_or(kUpdates);
  return {.updates = updates, .rate = 5e-3, .final_share = 0.02, .validate_every = (updates + 4) / 5};
}

}  // namespace

HeuristicModel fit_network(const Examples& examples, const FitOptions& fit, const NetworkSettings& settings,
                           bool is_poster, const FitRun& run, const StopSignal& stop) {
  const Syllabus syllabus = syllabus_of(examples, fit, run.seed);
  NetworkFit work(examples, settings, is_poster, run.seed);
  if (syllabus.training.empty()) return work.model();

  const size_t batch = is_poster ? kPosterBatch : kBatch;
  learning::Regimen regimen = regimen_for(settings, is_poster, syllabus.training.size());
  regimen.seed = run.seed;
  regimen.threads = std::min(std::bit_floor(run.threads), batch / 4);
  regimen.subject = fmt::format(
      "{:016x}", fingerprint(syllabus, examples.vocabulary.palette,
                             combine_all(run.seed, std::array<uint64_t, 4>{
                                                       regimen.updates, work.parameters().values().size(),
                                                       is_poster, static_cast<uint64_t>(settings.reduce)})));
  if (!run.checkpoints.empty()) {
    std::error_code reported_by_the_first_write;
    std::filesystem::create_directory(run.checkpoints, reported_by_the_first_write);
    regimen.checkpoint = run.checkpoints / (regimen.subject + kCheckpointExtension);
  }
  regimen.keeps_checkpoint = true;
  if (run.on_progress)
    regimen.on_point = [&](const learning::Curve& curve) { run.on_progress(describe(curve.back())); };

  std::vector<NetworkFit::Desk> desks;
  while (desks.size() < regimen.threads) desks.push_back(work.desk({settings.device, true}));
  NetworkFit::Desk examiner = work.desk({settings.device});
  learning::Course course;
  course.descend = [&](const learning::Turn& turn) {
    std::vector<Demand> demands(batch / regimen.threads);
    for (Demand& demand : demands) demand = turn.random.pick(syllabus.training);
    return work.assess(desks[turn.thread], demands, turn.gradient) / demands.size();
  };
  course.validate = [&] {
    const std::span<const Demand> all = syllabus.validation;
    double loss = 0;
    for (size_t first = 0; first < all.size(); first += kValidationBatch)
      loss += work.assess(examiner, all.subspan(first, std::min(kValidationBatch, all.size() - first)));
    return learning::Validation{loss / (fit.is_regression() ? all.size() : syllabus.training.size())};
  };
  if (run.on_best)
    course.on_best = [&](const learning::CurvePoint& /*point*/) { run.on_best(work.model(), fit); };
  learning::train(work.parameters(), regimen, course, stop);
  return work.model();
}

void remove_checkpoints(const std::filesystem::path& folder) {
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(folder, ignored)) {
    if (entry.path().extension() == kCheckpointExtension) std::filesystem::remove(entry, ignored);
  }
  if (std::filesystem::is_directory(folder, ignored)) std::filesystem::remove(folder, ignored);
}

}  // namespace gander::planner
