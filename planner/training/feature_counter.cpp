#include "planner/training/feature_counter.hpp"

namespace gander::planner {

using learning::Palette;
using learning::SparseRow;

FeatureCounter::FeatureCounter(LiftedWorld& world, const FeatureOptions& options, Vocabulary& vocabulary,
                               Budget& budget)
    : world_(world),
      vocabulary_(vocabulary),
      first_colour_column_(first_colour_column(options)),
      colours_(world, options, no_weights_),
      distances_(world, options.distances, budget) {}

void FeatureCounter::learn_colours(Budget& budget) {
  colours_.catch_up(budget);
  const Ilg& ilg = colours_.ilg();
  const size_t known = vocabulary_.palette.size();
  vocabulary_.palette.add_all(colours_.refinement());
  budget.spend(ilg.graph().id_bound() * colours_.refinement().options().rounds);
  // New labels come before the new colours of later rounds.
  if (known < vocabulary_.palette.size() && vocabulary_.palette.definition(known).round == 0)
    ilg.add_meanings(vocabulary_.meanings);
}

learning::Entry FeatureCounter::distance_entry(Flip flip, size_t place, int32_t steps) {
  const int32_t sign = flip.becomes_true() ? 1 : -1;
  const auto column = static_cast<uint32_t>(2 * place);
  if (steps == GoalDistances::kNoRoute) return {column + 1, sign};
  return {column, sign * steps};
}

void FeatureCounter::add_distances(Flip flip, SparseRow& row) const {
  distances_.for_each_measure(flip.atom(), [&](size_t place, ObjectId, int32_t steps) {
    row.push_back(distance_entry(flip, place, steps));
  });
}

SparseRow FeatureCounter::counts(Budget& budget) {
  learn_colours(budget);
  SparseRow row;
  const learning::Refinement& refinement = colours_.refinement();
  refinement.graph().for_each_node([&](learning::Node node) {
    for (uint32_t round = 0; round <= refinement.options().rounds; ++round) {
      const learning::Colour colour = refinement.colour(node, round);
      if (colour != learning::kNoColour)
        row.push_back({first_colour_column_ + vocabulary_.palette.find(colour), 1});
    }
  });
  for (uint32_t atom = 0; atom < world_.atom_count() && first_colour_column_ > 0; ++atom) {
    if (world_.holds(AtomId{atom})) add_distances({AtomId{atom}, true}, row);
  }
  learning::normalise(row);
  return row;
}

SparseRow FeatureCounter::change(std::span<const Flip> flips, Budget& budget) {
  colours_.catch_up(budget);
  colours_.probe(flips, budget);
  SparseRow row;
  bool is_known = true;
  const auto count = [&](learning::Colour colour, int32_t sign) {
    if (colour == learning::kNoColour) return;
    const uint32_t number = vocabulary_.palette.find(colour);
    is_known &= number != Palette::kUnknown;
    row.push_back({first_colour_column_ + number, sign});
  };
  for (uint32_t round = 0; round <= colours_.refinement().options().rounds; ++round) {
    for (const auto& recolouring : colours_.refinement().changes(round)) {
      count(recolouring.before, -1);
      count(recolouring.after, 1);
    }
  }
  if (!is_known) {
    // Only a state that the world is really in can be read for what its colours are made of.
    std::vector<Flip> way_back;
    for (const Flip flip : flips) way_back.push_back(flip.reversed());
    world_.apply(flips);
    learn_colours(budget);
    world_.apply(way_back);
    learn_colours(budget);
    return change(flips, budget);
  }
  for (const Flip flip : flips) add_distances(flip, row);
  budget.spend(20 + 3 * row.size());
  learning::normalise(row);
  return row;
}

}  // namespace gander::planner
