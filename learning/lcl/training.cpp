#include "learning/lcl/training.hpp"

#include <fmt/core.h>

#include <cmath>

#include "base/error.hpp"
#include "learning/lcl/evaluation.hpp"

namespace gander::learning::lcl {
namespace {

// An episode keeps every round of a batch in memory.
constexpr size_t kMaxBatchSize = 1 << 20;
constexpr double kFinalEntropyShare = 0.01;

std::string describe(const Design& design, const Lessons& lessons, const Regimen& regimen) {
  std::string text =
      fmt::format("{} --family {} --vertices {} --batch {} --validation-graphs {}", describe(design),
                  lessons.family.name, lessons.family.vertices, lessons.batch, lessons.validation_graphs);
  if (!design.is_supervised()) {
    text += fmt::format(" --discount {} --entropy {}", lessons.rewards.discount, lessons.rewards.entropy);
  }
  return text + fmt::format(" --rate {} --seed {}", regimen.rate, regimen.seed);
}

Batch draw_batch(const Lessons& lessons, Site site, Random& random) {
  Batch batch;
  for (uint32_t count = 0; count < lessons.batch; ++count) {
    batch.add(lessons.family.draw(random), site);
    if (batch.graph.vertex_count + batch.graph.edges.size() <= kMaxBatchSize) continue;
    throw Error(ExitCode::bad_usage,
                fmt::format("a batch may have {} vertices and edges in all: lower --vertices or --batch",
                            kMaxBatchSize));
  }
  return batch;
}

// The same graphs and draws every time.
Validation validate(const Model& model, const Lessons& lessons, uint64_t seed) {
  const Algorithm algorithm = model.make_algorithm();
  Accuracy accuracy;
  for (uint32_t number = 0; number < lessons.validation_graphs; ++number) {
    Random random(combine(combine(~seed, 1), number));
    accuracy.add(*model.design().problem, lessons.family.draw(random), algorithm, random);
  }
  // The agents' accuracy tells models apart while none solves a whole graph.
  return {(1 - accuracy.of_graphs()) + (1 - accuracy.of_agents()),
          {{"graph_accuracy", accuracy.of_graphs()},
           {"agent_accuracy", accuracy.of_agents()},
           {"rounds", accuracy.mean_rounds()}}};
}

}  // namespace

Curve train(Model& model, const Lessons& lessons, Regimen regimen,
            const std::function<void(const std::string&)>& save) {
  const Design& design = model.design();
  const uint32_t horizon = horizon_for(lessons.family.vertices);
  regimen.subject = describe(design, lessons, regimen);
  std::vector<std::unique_ptr<Policy>> policies;
  std::vector<std::unique_ptr<Engine>> engines;
  for (size_t thread = 0; thread < regimen.threads; ++thread) {
    if (design.is_supervised()) {
      engines.push_back(make_engine(model.parameters(), {.device = lessons.device, .trains = true}));
    } else {
      policies.push_back(model.make_policy(lessons.device));
    }
  }

  Course course;
  course.descend = [&](const Turn& turn) {
    const Batch batch = draw_batch(lessons, design.problem->site, turn.random);
    if (design.is_supervised()) {
      Labelling labelling(*design.problem, batch.graph);
      return model.recurrent_network()->add_gradient(*engines[turn.thread], labelling,
                                                     RecurrentNetwork::rounds_for(horizon), turn.random,
                                                     turn.gradient);
    }
    Rewards rewards = lessons.rewards;
    rewards.entropy *= std::pow(kFinalEntropyShare, turn.progress);
    return add_episode_gradient(*policies[turn.thread], design, batch, horizon, rewards, turn.random,
                                turn.gradient);
  };
  course.validate = [&] { return validate(model, lessons, regimen.seed); };
  course.on_best = [&](const CurvePoint& point) {
    save(model.to_text(
        fmt::format("{} --threads {}, at update {}", regimen.subject, regimen.threads, point.updates)));
  };
  return learning::train(model.parameters(), regimen, course);
}

}  // namespace gander::learning::lcl
