#include <doctest/doctest.h>

#include <algorithm>

#include "learning/graph/generators.hpp"
#include "learning/lcl/answer.hpp"
#include "learning/lcl/catalogue.hpp"
#include "learning/lcl/families.hpp"
#include "learning/lcl/solver.hpp"

namespace gander::learning::lcl {
namespace {

// The textbook definitions, which know nothing of the local verifiers.
bool is_feasible(const Problem& problem, const EdgeList& graph, const std::vector<Label>& labels) {
  const std::vector<uint32_t> degrees = graph.degrees();
  std::vector<uint32_t> selected_edges(graph.vertex_count);
  for (size_t edge = 0; edge < graph.edges.size(); ++edge) {
    const auto [one, other, weight] = graph.edges[edge];
    if (problem.site == Site::edge) {
      selected_edges[one] += labels[edge];
      selected_edges[other] += labels[edge];
    }
    if (&problem == &kIndependentSet && labels[one] + labels[other] == 2) return false;
    if (&problem == &kVertexCover && labels[one] + labels[other] == 0) return false;
    if (&problem == &kColouring && labels[one] == labels[other]) return false;
  }
  for (uint32_t vertex = 0; vertex < graph.vertex_count; ++vertex) {
    if (&problem == &kMatching && selected_edges[vertex] > 1) return false;
    if (&problem == &kEdgeCover && selected_edges[vertex] == 0 && degrees[vertex] > 0) return false;
    if (&problem == &kColouring && labels[vertex] > std::ranges::max(degrees)) return false;
  }
  return true;
}

bool is_answer(const Labelling& labelling) {
  const Problem& problem = labelling.problem();
  std::vector<Label> labels(labelling.size());
  for (uint32_t agent = 0; agent < labelling.size(); ++agent) labels[agent] = labelling[agent];
  if (std::ranges::count(labels, kUndecided) > 0 || !is_feasible(problem, labelling.graph(), labels))
    return false;
  if (&problem == &kColouring) return true;
  const Label wanted = &problem == &kIndependentSet || &problem == &kMatching ? kIn : kOut;
  for (Label& label : labels) {
    if (label == wanted) continue;
    label = wanted;
    if (is_feasible(problem, labelling.graph(), labels)) return false;
    label = 1 - wanted;
  }
  return true;
}

}  // namespace

TEST_CASE("the local verifiers accept exactly the textbook's answers") {
  Random random(1);
  for (const Problem* problem : kProblems) {
    CAPTURE(problem->name);
    int answers = 0;
    for (int trial = 0; trial < 25; ++trial) {
      const EdgeList graph = erdos_renyi(problem == &kColouring ? 4 : 5, random.uniform(), random);
      Labelling labelling(*problem, graph);
      const uint32_t base = problem == &kColouring ? 5 : 2;
      for (uint32_t code = 0, left = 0; left == 0; ++code) {
        left = code;
        for (uint32_t agent = 0; agent < labelling.size(); ++agent, left /= base)
          labelling.set(agent, left % base);
        REQUIRE(labelling.rejected().empty() == is_answer(labelling));
        answers += is_answer(labelling) ? 1 : 0;
      }
    }
    CHECK(answers > 25);
  }
}

TEST_CASE("Luby's algorithm needs no repair on any family, and its answers read back") {
  Random random(2);
  for (const Problem* problem : kProblems) {
    for (const std::string& family : family_names()) {
      for (const uint32_t vertices : {2, 3, 25}) {
        CAPTURE(problem->name);
        CAPTURE(family);
        const EdgeList graph = Family{family, vertices}.draw(random);
        Labelling labelling(*problem, graph);
        CHECK(solve(labelling, luby_algorithm(), random).reruns == 0);
        if (problem->palette != nullptr) labelling.pack_colours();
        REQUIRE(is_answer(labelling));

        Labelling again(*problem, graph);
        AnswerChecker checker(again);
        checker.add_text(answer_text(labelling), "answer");
        CHECK(!checker.fault());
        CHECK(answer_text(again) == answer_text(labelling));
      }
    }
  }
}

TEST_CASE("reruns repair a faulty algorithm, and give up on a useless one") {
  Random random(3);
  const EdgeList graph = connected_erdos_renyi(150, 0.04, random);
  const Algorithm sloppy = [](Labelling& labelling, uint32_t horizon, Random& draws) {
    for (uint32_t agent = 0; agent < labelling.size(); ++agent) {
      if (labelling[agent] == kUndecided && draws.chance(0.2)) labelling.set(agent, draws.below(2));
    }
    return luby_algorithm()(labelling, horizon, draws);
  };
  for (const Problem* problem : kProblems) {
    CAPTURE(problem->name);
    Labelling labelling(*problem, graph);
    const Effort effort = solve(labelling, sloppy, random);
    CHECK(effort.first_rejected > 0);
    CHECK(effort.reruns > 0);
    CHECK(effort.rejected == 0);
    CHECK(is_answer(labelling));

    Labelling untouched(*problem, graph);
    const Algorithm idle = [](Labelling& /*labelling*/, uint32_t horizon, Random& /*draws*/) {
      return horizon;
    };
    CHECK(solve(untouched, idle, random).rejected == untouched.size());
  }
}

}  // namespace gander::learning::lcl
