#include "pddl/reader.hpp"

#include <doctest/doctest.h>
#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <sstream>

#include "base/files.hpp"
#include "tests/pddl/archive.hpp"
#include "tests/support/sandbox.hpp"

namespace gander::pddl {
namespace {

namespace fs = std::filesystem;
using test::Archive;
using Kind = Formula::Kind;

std::string names_of_type(const Task& task, std::string_view name) {
  const std::vector<Type>& types = task.domain->types;
  const std::vector wanted{static_cast<TypeId>(std::ranges::find(types, name, &Type::name) - types.begin())};
  std::string names;
  for (const ObjectId object : objects_of_types(task, wanted)) names += task.objects[object].name + ' ';
  return names;
}

void check_is_archive(const Task& task) {
  CHECK(names_of_type(task, "book") == "atlas diary ");
  CHECK(names_of_type(task, "shelf") == "desk top ");
  CHECK(task.initial_atoms.at(0).objects == std::vector{ObjectId{1}, ObjectId{3}, ObjectId{2}, ObjectId{0}});
  CHECK(task.goal.atom == Atom{PredicateId{2}, {{false, 1}}});
  CHECK(task.function_values.at(0).at({ObjectId{3}}) == 4);
  CHECK(task.has_action_costs);
  const Action& move = task.domain->actions.at(0);
  CHECK(move.name == "move");
  CHECK(move.arity == 3);
  CHECK(move.precondition.children.at(1).atom == Atom{PredicateId{1}, {{true, 1}, {true, 2}}});
  CHECK(move.effects.size() == 1);
  CHECK(move.cost_functions.size() == 1);
}

}  // namespace

TEST_CASE("a task is read with every name resolved") {
  const Task task = Archive().read();
  check_is_archive(task);
  CHECK_FALSE(task.domain->predicates[0].is_static);
  CHECK(task.domain->predicates[1].is_static);
}

TEST_CASE("files read the same however they were saved") {
  const test::Sandbox sandbox;
  for (const std::string_view line_end : {"\r\n", "\r", " ; (caf\xE9\n\n", ";)\r", "\t", "\xC2\xA0"}) {
    const auto save = [&](std::string_view name, std::string_view text) {
      std::string saved = "\xEF\xBB\xBF";
      for (const char letter : text) {
        saved +=
            letter == '\n' ? std::string(line_end) : std::string(1, static_cast<char>(std::toupper(letter)));
      }
      return sandbox.write(name, saved);
    };
    check_is_archive(read_task(read_domain(save("d", Archive().domain)), save("p", Archive().problem)));
  }
}

TEST_CASE("the liberties that real files take change nothing") {
  const test::Edits liberties{
      {"(near ?from ?to)", "(near?from?to)"},
      {"(near ?s ?t - shelf)", "(near ?s ?s - shelf)"},
      {"(quiet)", "(quiet) (quiet)"},
      {"?from ?to - shelf", "?from ?to -shelf"},
      {"(:types book shelf)", "(:types book - item shelf - place object - object)"},
      {"(:requirements :strips :typing)", ""},
      {":strips", ":durative-actions :numeric-fluents :preferences :timed-initial-literals"},
      {"top - shelf", "top desk - shelf - book"},
      {"(on diary desk)", "(on diary desk) (not (on diary top))"},
      {"(height top) 4)", "(height top) 4.00) (= (height top) 4)"},
      {"(total-cost) (height", "(height"},
      {"minimize (total-cost)", "minimize total-cost"},
      {"(:domain archive)", ""},
  };
  for (const auto& liberty : liberties) {
    INFO(liberty.second);
    check_is_archive(Archive({liberty}).read());
  }
}

TEST_CASE("sections and the parts of an action come in any order") {
  check_is_archive(
      Archive({{"(:types book shelf)", ""},
               {":effect (read ?b))", ":effect (read ?b)) (:types book shelf)"},
               {":parameters (?b - book ?from ?to - shelf)", ""},
               {"(height ?from)))", "(height ?from))) :parameters (?b - book ?from ?to - shelf)"},
               {"(:objects atlas diary - book top - shelf)", ""},
               {"(:metric", "(:objects atlas diary - book top - shelf) (:metric"}})
          .read());
}

TEST_CASE("types may have several parents, and objects several types") {
  const Task task = Archive({{"book shelf)", "book - paper book - (either item gift) shelf - item)"},
                             {"top - shelf", "top - shelf top - gift loose"}})
                        .read();
  CHECK(names_of_type(task, "paper") == "atlas diary ");
  CHECK(names_of_type(task, "gift") == "atlas diary top ");
  CHECK(names_of_type(task, "item") == "desk atlas diary top ");
  CHECK(names_of_type(task, "object") == "desk atlas diary top loose ");
}

TEST_CASE("a quantifier hides a variable of the same name only inside itself") {
  const Task task = Archive({{"(on ?b desk)", "(imply (exists (?b - book) (read ?b)) (read ?b))"}}).read();
  const Formula& either = task.domain->actions[1].precondition;
  REQUIRE(either.kind == Kind::disjunction);
  REQUIRE(either.children[0].kind == Kind::negation);
  const Formula& exists = either.children[0].children[0];
  CHECK(exists.variables == std::vector<uint32_t>{1});
  CHECK(exists.children[0].atom.terms[0] == Term{true, 1});
  CHECK(either.children[1].atom.terms[0] == Term{true, 0});
}

TEST_CASE("nested effects are flattened, and the unconditional ones gathered") {
  const Task task = Archive({{":effect (read ?b)", R"(:effect (and (read ?b)
      (when (quiet) (forall (?c - book) (and (when (read ?c) (on ?c desk)) (not (read ?c)))))
      (and (and) (when () (forall () (quiet))))))"}})
                        .read();
  const std::vector<Effect>& effects = task.domain->actions[1].effects;
  REQUIRE(effects.size() == 3);
  CHECK(effects[0].literals.size() == 2);
  CHECK(effects[0].variables.empty());
  CHECK(effects[0].condition.children.empty());
  CHECK(effects[1].variables == std::vector<uint32_t>{1});
  CHECK(effects[1].condition.atom.predicate == 3);
  CHECK_FALSE(effects[1].literals.at(0).positive);
  CHECK(effects[2].variables == std::vector<uint32_t>{1});
  CHECK(effects[2].condition.children.size() == 2);
}

TEST_CASE("strata follow their dependencies, whatever the order of the rules") {
  const Task task = Archive({{"(quiet))", R"((quiet) (far ?s) (route ?s ?t))
      (:derived (far ?s) (not (route ?s desk)))
      (:derived (route ?s ?t) (exists (?u) (and (near ?s ?u) (not (not (route ?u ?t))))))
      (:derived (route ?s ?t) (= ?s ?t)))"}})
                        .read();
  const std::vector<Stratum>& strata = task.domain->strata;
  REQUIRE(strata.size() == 2);
  CHECK(strata[0].rules.size() == 2);
  CHECK(strata[0].recursive);
  CHECK_FALSE(strata[1].recursive);
  const Predicate& far = task.domain->predicates[strata[1].rules[0].head];
  CHECK(far.name == "far");
  CHECK((far.derived && !far.is_static));
}

TEST_CASE("cost effects add up, and values matter only under a metric") {
  const Task task = Archive({{"(height ?from))", "(+ 2 (height ?from))) (increase (total-cost) 3.0)"},
                             {"(:metric minimize (total-cost))", ""},
                             {"(height top) 4", "(height top) -0.5"}})
                        .read();
  CHECK(task.domain->actions[0].constant_cost == 5);
  CHECK_FALSE(task.has_action_costs);
}

TEST_CASE("a function without arguments needs no parentheses") {
  const Task task = Archive({{"(height ?s - shelf)", "(height)"},
                             {"(total-cost) (height ?from)", "total-cost height"},
                             {"(height top)", "height"}})
                        .read();
  CHECK(task.domain->actions[0].cost_functions.size() == 1);
  CHECK(task.function_values.at(0).at({}) == 4);
}

TEST_CASE("a predicate may have the name of a keyword from beyond classical PDDL") {
  const Task task = Archive({{"(quiet)", "(at ?a ?b) (increase ?a) (assign ?a)"},
                             {":effect (read ?b)", ":effect (and (increase ?b) (assign ?b))"},
                             {"diary - book", "diary 7 - book"},
                             {"(:init", "(:init (at 7 top)"}})
                        .read();
  CHECK(task.domain->actions[1].effects.at(0).literals.size() == 2);
  CHECK(task.initial_atoms[3].count == 1);
}

TEST_CASE("arity has no limit") {
  std::string variables;
  std::string objects;
  for (int index = 0; index < 5000; ++index) {
    variables += fmt::format(" ?v{}", index);
    objects += fmt::format(" o{}", index);
  }
  const auto domain = parse_domain(fmt::format(
      "(define (domain d) (:predicates (p{0})) (:action a :parameters ({0}) :effect (p{0})))", variables));
  const Task task = parse_task(
      domain, fmt::format("(define (problem p) (:objects{0}) (:init (p{0})) (:goal ()))", objects));
  CHECK(domain->actions[0].arity == 5000);
  CHECK(task.initial_atoms[0][0].back() == 4999);
}

TEST_CASE("the public classical tasks are read" * doctest::skip(test::data_folder().empty())) {
  const fs::path folder = test::data_folder() / "classical";
  std::istringstream rows(read_file(folder / "tasks.csv"));
  std::string domain;
  std::string problem;
  std::string rest;
  int count = 0;
  for (std::getline(rows, rest); std::getline(rows, domain, ','); std::getline(rows, rest), ++count) {
    std::getline(rows, problem, ',');
    CHECK_NOTHROW(read_task(read_domain(folder / domain), folder / problem));
  }
  CHECK(count > 0);
}

}  // namespace gander::pddl
