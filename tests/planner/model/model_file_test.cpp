#include "planner/model/model_file.hpp"

#include <doctest/doctest.h>
#include <boost/algorithm/string/replace.hpp>

#include "base/files.hpp"
#include "pddl/reader.hpp"
#include "planner/heuristics/gnn_heuristic.hpp"
#include "tests/support/edited_model.hpp"
#include "tests/support/sandbox.hpp"

namespace gander::planner {
namespace {

using boost::replace_all_copy;
using doctest::Contains;

const char* const kDomain = R"((define (domain post) (:types parcel town)
    (:predicates (at ?p ?t) (road ?from ?to))
    (:action carry :parameters (?p - parcel ?from ?to - town) :precondition (and (at ?p ?from) (road ?from ?to))
      :effect (and (not (at ?p ?from)) (at ?p ?to)))))";

// Two parcels with an atom each, a free and a waiting goal, one colour of round 1, and 2 + 3 steps to go.
constexpr Score kScore = 2 * 1 + 2 * 10 + 100 + 1000 + 10'000 + 5 * 100'000;

// Users keep their models, so this file must always open. Never write it again.
std::string first_version() {
  return read_file(test::source_folder() / "tests/planner/model/version1.model");
}

Score score_with(const std::string& model_text, const std::string& domain = kDomain) {
  const pddl::Task task = pddl::parse_task(pddl::parse_domain(domain), R"((define (problem p)
      (:objects p q - parcel a b c d - town) (:init (at p a) (at q a) (road a b) (road b c) (road c d))
      (:goal (and (at p c) (at q d)))))");
  const test::Sandbox sandbox;
  const Model model = read_model(sandbox.write("model", model_text), *task.domain);
  LiftedWorld world(task);
  Budget budget;
  return make_learned_heuristic(world, model.members.at(0).heuristic, budget)->evaluate(budget);
}

doctest::String refusal(const std::string& model_text, const std::string& domain = kDomain) {
  try {
    parse_model(model_text, *pddl::parse_domain(domain), "my.model");
  } catch (const Error& error) {
    CHECK(error.code() == ExitCode::bad_input);
    CHECK(std::string(error.what()).starts_with("my.model "));
    return error.what();
  }
  return "it opened";
}

// This file must always open too. It was trained on that very task, whose plan has five steps.
TEST_CASE("a GNN model of format version 1 opens and gives its score") {
  const std::string text = read_file(test::source_folder() / "tests/planner/model/version1_gnn.model");
  CHECK(static_cast<double>(score_with(text)) / kWeightUnit == doctest::Approx(5).epsilon(0.005));
}

TEST_CASE("a model of format version 1 opens and gives its score") {
  CHECK(score_with(first_version()) == kScore);
  CHECK(parse_model(first_version(), *domain_outline(first_version())).members.at(0).strategy ==
        Strategy::climb);
}

TEST_CASE("a model opens however an editor saved it, and whatever the order of the domain's declarations") {
  CHECK(score_with(replace_all_copy(first_version(), "\n", "\r\n")) == kScore);
  CHECK(score_with("\xEF\xBB\xBF" + first_version()) == kScore);
  CHECK(score_with("\n\n" + first_version() + "\n\n") == kScore);
  CHECK(score_with(replace_all_copy(first_version(), "  ", "\t")) == kScore);
  CHECK(score_with(first_version().substr(0, first_version().rfind('}') + 1)) == kScore);
  const std::string reordered =
      replace_all_copy(std::string(kDomain), "(at ?p ?t) (road ?from ?to)", "(ROAD ?from ?to) (AT ?p ?t)");
  CHECK(score_with(first_version(), reordered) == kScore);
}

TEST_CASE("a model opens after a tool has sorted its keys") {
  const std::string header = R"("format": "gander-model", "version": 1,)";
  std::string text = replace_all_copy(first_version(), header, "");
  text.insert(text.rfind('}'), R"(, "format": "gander-model", "version": 1)");
  CHECK(score_with(text) == kScore);
}

TEST_CASE("a model that cannot be used is refused with the reason") {
  const std::string text = first_version();
  CHECK(refusal("") == Contains("not a Gander model"));
  CHECK(refusal(R"({"format": "gander-model", "values": ")" + std::string(9000, '0')).size() < 300);
  CHECK(refusal(kDomain) == Contains("not a Gander model"));
  CHECK(refusal(replace_all_copy(text, "\"weight\": 10}", "\"weight\": 11}")) == Contains("damaged"));
  CHECK(refusal(replace_all_copy(text, "\"version\": 1", "\"version\": 999")) ==
        Contains("format version 999"));
  CHECK(refusal(text.substr(0, 60) + "\"a\": " + std::string(100'000, '[')) == Contains("damaged"));
  for (const char* predicates : {"(at ?p ?t) (sunny)", "(at ?p ?t) (sunny ?t)"}) {
    CHECK(refusal(text, replace_all_copy(std::string(kDomain), "(at ?p ?t)", predicates)) ==
          Contains("another domain"));
  }
  CHECK(refusal(text, replace_all_copy(std::string(kDomain), "road", "rail")) == Contains("another domain"));
}

TEST_CASE("a model that is cut short, or has a byte changed, is refused") {
  const std::string text = first_version();
  for (size_t size = 30; size <= text.rfind('}'); size += 3) {
    CAPTURE(size);
    REQUIRE(refusal(text.substr(0, size)) == Contains("damaged"));
    std::string changed = text;
    changed[size] ^= 1;
    REQUIRE(refusal(changed) != "it opened");
  }
}

TEST_CASE("a model with a right checksum is still refused if its content is impossible") {
  const auto domain = pddl::parse_domain(kDomain);
  const auto refusal_after = [&](const auto& change) {
    Model model = parse_model(first_version(), *domain);
    change(model.members[0].heuristic);
    return refusal(format_model(model, *domain));
  };
  CHECK(refusal_after([](HeuristicModel& model) { model.colour_weights[0] = INT64_MAX; }) ==
        Contains("damaged"));
  CHECK(refusal_after([](HeuristicModel& model) { model.features.wl.rounds = 1'000'000; }) ==
        Contains("damaged"));
  CHECK(refusal_after([](HeuristicModel& model) { model.features.distances[0].position = 2; }) ==
        Contains("damaged"));
  CHECK(refusal_after([](HeuristicModel& model) { model.typical_cost = 0; }) == Contains("damaged"));
  CHECK(refusal(format_model({}, *domain)) == Contains("damaged"));
}

TEST_CASE("a model's numbers are neither rounded nor wrapped into their range") {
  const auto edited = [](std::string_view before, std::string_view after) {
    return test::edited_model("tests/planner/model/version1_gnn.model", before, after);
  };
  CHECK(refusal(edited(R"("rounds":2)", R"("rounds":4294967298)")) == Contains("too many rounds"));
  CHECK(refusal(edited(R"("width":4)", R"("width":4.5)")) == Contains("impossible shape"));
  CHECK(refusal(edited(R"("weight":0)", R"("weight":18446744073709551615)")) == Contains("out of range"));
  CHECK(refusal(replace_all_copy(first_version(), R"("version": 1)", R"("version": 1e300)")) ==
        Contains("header"));
  // An explanation would spell out each argument.
  CHECK_THROWS_WITH(domain_outline(edited(R"("at":2)", R"("at":-1)")), Contains("impossible arity"));
}

}  // namespace
}  // namespace gander::planner
