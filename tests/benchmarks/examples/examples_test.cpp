// Each example has a simple strategy here. The validator confirms that it solves the generated tasks.
#include "benchmarks/examples/examples.hpp"

#include <doctest/doctest.h>
#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "pddl/reader.hpp"
#include "planner/validation/validator.hpp"

namespace gander::benchmarks {
namespace {

using Name = std::string;
using Pairs = std::multimap<Name, Name>;

// The first and last argument of each atom, in the initial state or in the goal.
class Facts {
 public:
  explicit Facts(const pddl::Task& task) {
    const auto name = [&](uint32_t object) { return task.objects[object].name; };
    for (size_t predicate = 0; predicate < task.initial_atoms.size(); ++predicate) {
      const pddl::Tuples& atoms = task.initial_atoms[predicate];
      Pairs& pairs = pairs_[task.domain->predicates[predicate].name];
      for (size_t row = 0; row < atoms.count; ++row)
        pairs.emplace(name(atoms[row].front()), name(atoms[row].back()));
    }
    for (const pddl::Formula& goal : task.goal.children) {
      if (goal.kind != pddl::Formula::Kind::atom) continue;
      pairs_["goal " + task.domain->predicates[goal.atom.predicate].name].emplace(
          name(goal.atom.terms.front().index), name(goal.atom.terms.back().index));
    }
  }

  const Pairs& all(const Name& predicate) const { return pairs_.at(predicate); }
  const Name& of(const Name& predicate, const Name& first) const {
    return all(predicate).find(first)->second;
  }

 private:
  std::map<Name, Pairs> pairs_;
};

std::string solve_pottery(const Facts& facts) {
  std::string plan;
  for (const bool glazing : {false, true}) {
    Name heat = "heat1";
    plan += fmt::format("(light kiln1 log{} heat1)", glazing ? 2 : 1);
    while (true) {
      for (const auto& [pot, glaze] : facts.all("goal finished")) {
        if (glazing && facts.of("melts-at", glaze) == heat) {
          plan +=
              fmt::format("(dip {0} {1}) (load {0} kiln1) (fire-glaze {0} {1} kiln1 {2}) (unload {0} kiln1)",
                          pot, glaze, heat);
        } else if (!glazing && facts.of("hardens-at", pot) == heat) {
          plan += fmt::format("(load {0} kiln1) (fire-clay {0} kiln1 {1}) (unload {0} kiln1)", pot, heat);
        }
      }
      if (!facts.all("next-heat").contains(heat)) break;
      plan += fmt::format("(stoke kiln1 {} {})", heat, facts.of("next-heat", heat));
      heat = facts.of("next-heat", heat);
    }
    plan += fmt::format("(quench kiln1 {})", heat);
  }
  return plan;
}

std::string solve_irrigation(const Facts& facts) {
  std::string plan;
  for (const auto& valve : facts.all("open")) plan += fmt::format("(close-valve {})", valve.first);
  for (const auto& [bed, wanted] : facts.all("goal moisture")) {
    for (Name level = facts.of("moisture", bed); level != wanted;) {
      const Name before = level;
      level.back() += level < wanted ? 1 : -1;
      plan += fmt::format("({} {} {} {})", before < level ? "water-by-hand" : "drain", bed, before, level);
    }
  }
  return plan;
}

// Delivers one crate at a time.
class CanalSolver {
 public:
  explicit CanalSolver(const Facts& facts) : facts_(facts) {
    for (const auto& [barge, place] : facts.all("moored")) moorings_[barge] = place;
    for (const auto& [barge, place] : facts.all("plies")) barges_[place].push_back(barge);
  }

  std::string solve() && {
    for (const auto& [crate, destination] : facts_.all("goal ashore")) {
      const std::vector<Name> way = route(facts_.of("ashore", crate), destination);
      Name carrier;
      for (size_t stop = 0; stop + 1 < way.size(); ++stop) {
        const Name barge = *std::ranges::find_first_of(barges_[way[stop]], barges_[way[stop + 1]]);
        if (barge == carrier) continue;
        sail(barge, way[stop]);
        if (stop > 0) sail(carrier, way[stop]);
        plan_ += fmt::format("({} {} {} {} {})", stop > 0 ? "hand-over" : "stow", crate, carrier, barge,
                             way[stop]);
        carrier = barge;
      }
      sail(carrier, destination);
      plan_ += fmt::format("(land {} {} {})", crate, carrier, destination);
    }
    return std::move(plan_);
  }

 private:
  // The places form a tree. The route is empty if it would have to lead through `behind`.
  std::vector<Name> route(const Name& from, const Name& to, const Name& behind = "") const {
    if (from == to) return {from};
    for (auto [link, end] = facts_.all("adjoins").equal_range(to); link != end; ++link) {
      if (link->second == behind) continue;
      std::vector<Name> way = route(from, link->second, to);
      if (way.empty()) continue;
      way.push_back(to);
      return way;
    }
    return {};
  }

  void sail(const Name& barge, const Name& to) {
    const std::vector<Name> way = route(moorings_[barge], to);
    for (size_t stop = 1; stop < way.size(); ++stop) {
      plan_ += fmt::format("(sail {} {} {})", barge, way[stop - 1], way[stop]);
    }
    moorings_[barge] = to;
  }

  const Facts& facts_;
  std::map<Name, Name> moorings_;
  std::map<Name, std::vector<Name>> barges_;  // By place.
  std::string plan_;
};

pddl::Task make_task(std::string_view name, int size, uint64_t seed) {
  const Example& example = find_example(name);
  return pddl::parse_task(pddl::parse_domain(example.domain), generate_task(example, size, seed));
}

}  // namespace

TEST_CASE("every example task is solvable, and none is solved at the start") {
  const std::map<std::string_view, std::string (*)(const Facts&)> strategies{
      {"canals", [](const Facts& facts) { return CanalSolver(facts).solve(); }},
      {"irrigation", solve_irrigation},
      {"pottery", solve_pottery}};
  for (const Example& example : examples()) {
    for (const int size : {1, 2, 3, 4, 9, 20, 150}) {
      for (int seed = 0; seed <= 40 / size; ++seed) {
        INFO(example.name, " --size ", size, " --seed ", seed);
        const pddl::Task task = make_task(example.name, size, seed);
        const std::string plan = strategies.at(example.name)(Facts(task));
        const planner::Verdict verdict = planner::validate(task, pddl::parse_plan(task, plan));
        CHECK_MESSAGE(verdict.valid, verdict.reason);
        CHECK_FALSE(planner::validate(task, {}).valid);
      }
    }
  }
}

TEST_CASE("the seed decides an example task") {
  for (const Example& example : examples()) {
    CHECK(generate_task(example, 30, 1) == generate_task(example, 30, 1));
    CHECK(make_task(example.name, 30, 1).goal.children.size() >= 30);
    const auto init = [&](uint64_t seed) {
      const std::string text = generate_task(example, 30, seed);
      return text.substr(text.find(":init"));
    };
    CHECK(init(1) != init(2));
  }
}

}  // namespace gander::benchmarks
