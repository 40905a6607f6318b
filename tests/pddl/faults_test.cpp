#include <doctest/doctest.h>

#include "pddl/reader.hpp"
#include "tests/pddl/archive.hpp"

namespace gander::pddl {
namespace {

using test::Archive;
using test::check_error;

struct Fault {
  std::string_view from;
  std::string_view to;
  std::string_view message;
};

void check_faults(ExitCode code, std::initializer_list<Fault> faults) {
  for (const Fault& fault : faults) {
    check_error([&] { Archive({{fault.from, fault.to}}).read(); }, code, fault.message);
  }
}

std::string repeat(std::string_view text, size_t count) {
  std::string all;
  for (; count > 0; --count) all += text;
  return all;
}

}  // namespace

TEST_CASE("an error shows its file, line, column and text") {
  CHECK_THROWS_WITH(Archive({{"(read atlas)", "(Raed atlas)"}}).read(),
                    "problem:5:11: unknown predicate 'raed'; did you mean 'read'?\n"
                    "    (:goal (Raed atlas))\n"
                    "            ^^^^");
  check_error([] { parse_domain(";\r\n\r\n(define (domain \xC3\xA9) x)", "d"); }, ExitCode::bad_input,
              "d:3:20:");
}

TEST_CASE("an error in a very long line shows only its surroundings") {
  const std::string facts = repeat("(quiet)", 1000);
  const std::string shown =
      "\n  ...t)" + repeat("(quiet)", 8) + "( oops)" + repeat("(quiet)", 7) + "(quiet...\n";
  check_error([&] { Archive({{"(near top desk)", facts + "( oops)" + facts}}).read(); }, ExitCode::bad_input,
              shown);
}

TEST_CASE("a misspelt name brings up the nearest one") {
  check_faults(ExitCode::bad_input,
               {
                   {"(on ?b ?from)", "(on ?b ?form)", "unknown variable '?form'; did you mean '?from'?"},
                   {"(on ?b desk)", "(on ?b dusk)", "unknown constant 'dusk'; did you mean 'desk'?"},
                   {"(on diary", "(on dairy", "unknown object 'dairy'; did you mean 'diary'?"},
                   {"(near top", "(nearr top", "unknown predicate 'nearr'; did you mean 'near'?"},
                   {"top - shelf", "top - shelv", "unknown type 'shelv'; did you mean 'shelf'?"},
                   {"(height ?from)", "(hight ?from)", "unknown function 'hight'; did you mean 'height'?"},
                   {":constants", ":constant", "did you mean ':constants'?"},
                   {":effect", ":effects", "did you mean ':effect'?"},
                   {"(near top", "(underneath top", "unknown predicate 'underneath'\n"},
               });
}

TEST_CASE("broken syntax is located") {
  check_faults(
      ExitCode::bad_input,
      {
          {"(total-cost) 0))", "(total-cost) 0)", "problem:5:4: a ')' is missing in the section before"},
          {"minimize (total-cost)))", "minimize (total-cost))", "problem:1:1: this '(' is never closed"},
          {"minimize (total-cost)))", "minimize (total-cost)", "problem:6:3: this '(' is never closed"},
          {"(read atlas))", "(read atlas)))", "problem:5:23: this ')' ends the problem"},
          {"(on diary desk)", "(on diary desk))", "a ')' too many"},
          {"(near ?from ?to))", "(near ?from ?to)))", "domain:10:5: expected '('"},
          {"(:goal (read atlas))", "", "has no :goal section"},
          {"(:goal (read atlas))", "(:goal ()) (:goal ())", "more than one :goal"},
          {"(:goal (read atlas))", "(:goal (read atlas) (quiet))", "expected ')', but found '('"},
          {"(?b - book)", "(b - book)", "expected a variable"},
          {"top - shelf", "top -", "expected a type"},
          {"(on ?b desk)", "(not (quiet) (quiet))", "'not' takes 1 argument, but has 2"},
          {"(on ?b desk)", "(when (quiet) (quiet))", "'when' is not allowed here"},
          {":effect (read ?b)", ":effect (or (read ?b))", "'or' is not allowed here"},
          {":effect (read ?b)", ":effect", "expected a name or '('"},
          {"evening", "even\x01ing", "control character"},
      });
  check_error([] { parse_domain("; nothing"); }, ExitCode::bad_input, "found the end of the file");
}

TEST_CASE("files that do not belong together are refused") {
  const Archive archive;
  check_error([&] { parse_domain(archive.problem); }, ExitCode::bad_input, "swapped");
  check_error([&] { parse_task(parse_domain(archive.domain), archive.domain); }, ExitCode::bad_input,
              "swapped");
  check_faults(ExitCode::bad_input, {{"(:domain archive)", "(:domain museum)", "for the domain 'museum'"}});
}

TEST_CASE("a task that has no clear meaning is refused") {
  check_faults(
      ExitCode::bad_input,
      {
          {"book shelf)", "book - shelf shelf - pile pile - book)", "cycle: 'book'"},
          {"book shelf)", "shelf - object book - book)", "cycle: 'book'"},
          {"book shelf)", "book shelf - object object - book)", "'object' is the root"},
          {"(near top desk)", "(near top)", "'near' takes 2 arguments, but has 1"},
          {"(on ?b desk)", "(on ?b desk desk)", "'on' takes 2 arguments, but has 3"},
          {"(on ?b desk)", "(and (exists (?other) (quiet)) (read ?other))", "unknown variable '?other'"},
          {"(read atlas)", "(read ?b)", "unknown variable '?b'"},
          {"?from ?to - shelf", "?from ?from - shelf", "'?from' is declared twice"},
          {"(quiet)", "(quiet) (quiet ?x)", "'quiet' is declared twice"},
          {"study", "move", "'move' is defined twice"},
          {"(near top desk)", "(not (near top desk)) (near top desk)", "both true and false"},
          {"(:action", "(:derived (quiet) (not (quiet))) (:action", "cannot be stratified"},
          {"(:action",
           "(:derived (quiet) (imply (near desk desk) ())) (:derived (near ?a ?b) (quiet)) (:action",
           "cannot be stratified"},
          {"(:action", "(:derived (read ?b) (quiet)) (:action", "cannot change the derived predicate 'read'"},
          {"(:action", "(:derived (near ?a ?b) (quiet)) (:action", "'near' cannot be in :init"},
          {"(:action", "(:derived (near ?a) (quiet)) (:action", "'near' takes 2 arguments"},
          {"(height ?from)", "-1", "cannot be negative"},
          {"(height top) 4", "(height top) -4", "cannot be negative"},
          {"(height top) 4", "(height top) nan", "expected a number"},
          {"(height top) 4", "(height top) 99999999999999999999", "above the limit"},
          {"(height ?from)", "(+ 2000000000 1)", "more than the limit"},
          {"(height ?from)", "(+ 2000000000 (height ?from))", "more than the limit"},
          {"(height top) 4)", "(height top) 4) (= (height top) 5)", "another value"},
      });
}

TEST_CASE("features beyond classical PDDL are refused by name") {
  check_faults(ExitCode::unsupported,
               {
                   {"(:action study", "(:durative-action study", "durative actions"},
                   {"(:action study", "(:process study", "processes"},
                   {"(:metric", "(:constraints (always (quiet))) (:metric", "constraints"},
                   {"(read atlas)", "(preference wish (read atlas))", "preferences"},
                   {"(near top desk)", "(at 2.5 (near top desk))", "timed initial literals"},
                   {"- number", "- book", "object fluents"},
                   {"(on ?b desk)", "(>= (height desk) 1)", "numeric conditions"},
                   {"(on ?b desk)", "(= 1 (height desk))", "numeric conditions"},
                   {":effect (read ?b)", ":effect (assign (height desk) 1)", "numeric effects"},
                   {":effect (read ?b)", ":effect (increase (height desk) 1)", "numeric effects"},
                   {":effect (read ?b)", ":effect (oneof (read ?b) (quiet))", "nondeterministic"},
                   {":effect (read ?b)", ":effect (when (quiet) (increase (total-cost) 1))",
                    "conditional action costs"},
                   {"(height ?from)", "(* 2 (height ?from))", "numeric expressions"},
                   {"(height ?from)", "0.5", "fractional"},
                   {"(height top) 4", "(height top) 4.5", "fractional"},
                   {"minimize", "maximize", "metrics"},
                   {"minimize (total-cost)", "minimize (total-time)", "metrics"},
               });
}

TEST_CASE("nesting is allowed up to 1,000 levels") {
  const auto nest = [](size_t depth) {
    return Archive({{"(read atlas)", repeat("(not ", depth - 3) + "(quiet)" + repeat(")", depth - 3)}})
        .read();
  };
  CHECK(nest(1000).goal.kind == Formula::Kind::negation);
  const std::string effect = ":effect " + repeat("(when (quiet) ", 997) + "(quiet)" + repeat(")", 997);
  const Task task = Archive({{":effect (read ?b)", effect}}).read();
  CHECK(task.domain->actions[1].effects.at(0).condition.children.size() == 997);
  check_error([&] { nest(1001); }, ExitCode::bad_input, "limit of 1000");
  check_error([&] { nest(200'000); }, ExitCode::bad_input, "limit of 1000");
}

}  // namespace gander::pddl
