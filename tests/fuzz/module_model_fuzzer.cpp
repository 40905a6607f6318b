// Fuzzes the readers of CSP, LCL and Ramsey models, and searches, labels or plays with those that they
// accept.
#include <array>

#include "base/error.hpp"
#include "learning/csp/policy/policy_file.hpp"
#include "learning/csp/policy/search.hpp"
#include "learning/csp/read/instance.hpp"
#include "learning/lcl/catalogue.hpp"
#include "learning/lcl/model.hpp"
#include "learning/ramsey/model.hpp"
#include "tests/fuzz/model_mutator.hpp"
#include "tests/fuzz/target.hpp"

namespace gander::fuzz {
namespace {

namespace lcl = learning::lcl;

void search_with(const csp::Policy& policy) noexcept {
  static const csp::Problem problem =
      csp::parse_instance("p cnf 3 4\n1 2 0\n-1 3 0\n-2 3 0\n-3 0\n", "in").problem;
  csp::Incumbent incumbent(problem);
  require(search_with_policy(policy, problem, {.steps = 3}, incumbent) == 3 &&
          incumbent.score().violated > 0);
}

void label_with(const lcl::Model& model) noexcept {
  const learning::EdgeList graph{6, {{0, 1}, {1, 2}, {0, 2}, {2, 3}, {3, 4}}};
  lcl::Labelling labelling(*model.design().problem, graph);
  Random random(0);
  model.make_algorithm()(labelling, 3, random);
  labelling.rejected();
  if (model.wl_rules()) require(!rule_table(*model.wl_rules(), model.parameters()).empty());
}

void play_with(const ramsey::Model& model) noexcept {
  ramsey::Board board(model.settings.rules);
  const auto agent = model.make_agent(board.rules());
  Random random(0);
  while (!board.is_over() && board.moves_made() < 3) {
    const ramsey::Move move = agent->choose(board, random);
    require(move < board.rules().edges() && board.is_free(move));
    board.play(move);
  }
}

const char* one_of(std::initializer_list<const char*> words, Random& random) {
  return words.begin()[random.below(words.size())];
}

std::string random_policy(Random& random) {
  const csp::PolicyShape shape{random.chance(0.9), 1 + random.below(4),
                               static_cast<learning::Reduce>(random.below(3)), random.chance(0.5)};
  return policy_to_text(*make_policy(shape, random.next()), "", {});
}

std::string random_labeller(Random& random) {
  lcl::Design design{random.pick(lcl::kProblems), one_of({"gnn", "gnn", "gnn", "wl"}, random)};
  if (!design.is_wl()) {
    design.teacher = one_of({"verifier", "verifier", "guided", "unguided"}, random);
    design.layer = random.pick(learning::convolution_kinds());
    design.width = 1 + random.below(4);
    design.states = one_of({"small", "large"}, random);
    design.cells = one_of({"scaled", "uniform"}, random);
  }
  try {
    return lcl::Model(design, random.next()).to_text("");
  } catch (const Error&) {
    return random_labeller(random);  // The parts did not go together.
  }
}

std::string random_player(Random& random) {
  const int vertices = random.between(2, 7);
  ramsey::Model model(
      {random.pick(ramsey::learned_kinds()), ramsey::Rules::checked(vertices, random.between(2, vertices)),
       one_of({"wl", "plain"}, random), one_of({"cliques", "edges"}, random), random.between(1, 4),
       random.between(0, 2)},
      random.next());
  if (model.table) model.table->learn(play_itself(*model.table->make_agent(), model.settings, 0, random));
  return model.to_text({}, 0);
}

}  // namespace

std::string random_model(Random& random) {
  return random.pick(std::array{random_policy, random_labeller, random_player})(random);
}

void try_input(std::string_view input) {
  if (input.find(R"("lcl")") != input.npos) return label_with(*lcl::Model::parse(input, "in"));
  if (input.find(R"("ramsey")") != input.npos) return play_with(*ramsey::Model::parse(input, "in"));
  search_with(*csp::parse_policy(input, "in"));
}

}  // namespace gander::fuzz
