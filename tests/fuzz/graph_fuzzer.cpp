// Fuzzes the readers of graphs and of LCL answers, and labels, cuts and colours the graphs that they accept.
#include <set>

#include "learning/csp/local/portfolio.hpp"
#include "learning/csp/solve/answer_text.hpp"
#include "learning/graph/readers.hpp"
#include "learning/lcl/answer.hpp"
#include "learning/lcl/catalogue.hpp"
#include "learning/lcl/solver.hpp"
#include "tests/fuzz/target.hpp"

namespace gander::fuzz {
namespace {

using namespace learning;

void check_graph(std::string_view text, const EdgeList& graph) noexcept {
  std::set<uint64_t> keys;
  for (const WeightedEdge& edge : graph.edges) {
    require(edge.one != edge.other && std::max(edge.one, edge.other) < graph.vertex_count &&
            keys.insert(edge.key()).second);
  }
  require(graph.names.empty() ||
          std::set(graph.names.begin(), graph.names.end()).size() == graph.vertex_count);
  const EdgeList again = parse_graph(resaved(text), "in", Weights::ignored).graph;
  require(again.vertex_count == graph.vertex_count && again.edges == graph.edges &&
          again.names == graph.names);
}

bool is_valid(std::string_view answer, const lcl::Problem& problem, const EdgeList& graph) {
  lcl::Labelling labelling(problem, graph);
  lcl::AnswerChecker checker(labelling);
  checker.add_text(answer, "answer");
  return !checker.fault();
}

// Whatever the names, an answer must read back as it was written.
void check_labelling(const lcl::Problem& problem, const EdgeList& graph) noexcept {
  lcl::Labelling labelling(problem, graph);
  Random random(0);
  require(lcl::solve(labelling, lcl::luby_algorithm(), random).rejected == 0);
  require(is_valid(answer_text(labelling), problem, graph) && !draw(labelling).empty());
}

void check_search(std::string_view text, csp::Goal goal) {
  const csp::Instance instance = csp::parse_instance(text, "in", {goal});
  const csp::Answer answer = solve(instance, csp::search_automatically, {.limits = {.steps = 10}});
  int64_t cut = 0;
  for (const auto& [one, other, weight] : instance.graph.edges) {
    const bool differ = answer.assignment.at(one) != answer.assignment.at(other);
    require(differ || goal == csp::Goal::maxcut);
    cut += differ ? weight : 0;
  }
  require((goal != csp::Goal::maxcut || answer.objective == cut) && !answer_text(instance, answer).empty());
}

}  // namespace

// An input is a graph and an answer. Its length chooses the problem.
void try_input(std::string_view input) {
  const lcl::Problem& problem = *lcl::kProblems[input.size() % lcl::kProblems.size()];
  const std::string_view text = take_part(input);
  if (may_be_large(text)) return;
  const EdgeList graph = parse_graph(text, "in", Weights::ignored).graph;
  check_graph(text, graph);
  check_labelling(problem, graph);
  require(is_valid(input, problem, graph) == is_valid(resaved(input), problem, graph));
  // An edge list can start like another of the formats of `gander csp`, which is then a wrong use.
  if (!graph.names.empty() && text.find_first_of("<:pP") != text.npos) return;
  for (const csp::Goal goal : {csp::Goal::color, csp::Goal::maxcut}) check_search(text, goal);
}

}  // namespace gander::fuzz
