#include "learning/csp/policy/walk.hpp"

namespace gander::csp {

Walk::Walk(const Problem& problem, size_t runs, const PolicyShape& shape, Actor& actor)
    : graph_(problem, runs), actor_(&actor), moves_one_variable_(shape.moves_one_variable) {}

void Walk::start_at_random(Random& random) {
  const std::vector<uint32_t>& starts = graph_.to_variables().starts;
  Assignment choices(starts.size() - 1);
  for (size_t variable = 0; variable < choices.size(); ++variable) {
    choices[variable] = random.below(starts[variable + 1] - starts[variable]);
  }
  start_at({std::move(choices)});
}

void Walk::start_at(const Position& position) {
  Assignment choices;
  while (choices.size() < graph_.choices().size()) {
    choices.insert(choices.end(), position.choices.begin(), position.choices.end());
  }
  graph_.assign(choices);
  actor_->start(graph_, position.memory);
}

Walk::Position Walk::position() const {
  return {{graph_.choices().begin(), graph_.choices().end()}, actor_->memory()};
}

const learning::rl::Decision& Walk::step(Random& random) {
  const std::span<const float> scores = actor_->score(graph_);
  if (moves_one_variable_) {
    move_one_variable(scores, random);
  } else {
    decision_.sample(scores, groups(), random);
    graph_.assign(decision_.choices);
  }
  return decision_;
}

void Walk::move_one_variable(std::span<const float> scores, Random& random) {
  std::vector<float> open(scores.begin(), scores.end());
  for (size_t value = 0; value < open.size(); ++value) {
    if (graph_.chosen()[value] != 0) open[value] = learning::rl::kMasked;
  }
  decision_.sample(open, groups(), random);
  Assignment choices(graph_.choices().begin(), graph_.choices().end());
  for (size_t run = 0; run < graph_.runs(); ++run) {
    const uint32_t value = groups()[run] + decision_.choices[run];
    const uint32_t variable = graph_.from_variables().senders[value];
    choices[variable] = value - graph_.to_variables().starts[variable];
  }
  graph_.assign(choices);
}

}  // namespace gander::csp
