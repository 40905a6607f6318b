#pragma once

#include <doctest/doctest.h>

#include <csignal>
#include <map>
#include <set>
#include <string>

#include "benchmarks/examples/examples.hpp"
#include "tests/support/sandbox.hpp"

// What the tests of `plan` and `train` share.
namespace gander::test {

// Writes domain.pddl, and tasks in small.pddl and large.pddl.
inline void write_example(const Sandbox& sandbox, std::string_view name = "irrigation") {
  const benchmarks::Example& example = benchmarks::find_example(name);
  sandbox.write("domain.pddl", example.domain);
  sandbox.write("small.pddl", generate_task(example, 2, 1));
  sandbox.write("large.pddl", generate_task(example, 12, 2));
}

// Lamps in a row, switched two at a time, so that an odd number can never be lit. With many lamps, no search
// finds that out.
inline void write_lamps(const Sandbox& sandbox, int count, const std::string& lit, const std::string& name) {
  sandbox.write("lamps.pddl", R"((define (domain lamps) (:predicates (lit ?x) (next ?x ?y) (dark ?x))
      (:derived (dark ?x) (not (lit ?x)))
      (:action switch :parameters (?x ?y) :precondition (next ?x ?y)
        :effect (and (when (lit ?x) (not (lit ?x))) (when (dark ?x) (lit ?x))
                     (when (lit ?y) (not (lit ?y))) (when (dark ?y) (lit ?y))))))");
  std::string objects = "l0";
  std::string init = lit;
  for (int lamp = 1; lamp < count; ++lamp) {
    objects += " l" + std::to_string(lamp);
    init += "(next l" + std::to_string(lamp - 1) + " l" + std::to_string(lamp) + ")";
  }
  sandbox.write(name, "(define (problem p) (:domain lamps) (:objects " + objects + ") (:init " + init +
                          ") (:goal (forall (?x) (dark ?x))))");
}

// Each with the exit code of a run that has written nothing yet.
inline std::map<std::string, int> ending_signals() {
  return {{"INT", 128 + SIGINT}, {"TERM", 128 + SIGTERM}, {"XCPU", 23}};
}

// Sends the signal once the program has written `file` or, without one, once it has a second thread.
inline Outcome run_until_signal(const Sandbox& sandbox, const std::string& command, const std::string& signal,
                                const std::string& file = "") {
  const std::string is_ready =
      file.empty() ? "[[ $(ls /proc/$!/task | wc -l) != 1 ]]" : "[[ -e " + file + " ]]";
  return sandbox.run(command + " &\nuntil " + is_ready + " || ! kill -0 $!; do sleep 0.01; done\nkill -" +
                     signal + " $!\nwait $! 2>/dev/null");
}

inline std::set<std::string> files_in(const Sandbox& sandbox) {
  std::set<std::string> names;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(sandbox.path()))
    names.insert(entry.path().lexically_relative(sandbox.path()));
  return names;
}

// Returns the standard output of a command that must succeed in silence.
inline std::string output_of(const Sandbox& sandbox, const std::string& command) {
  const Outcome outcome = sandbox.run(command);
  INFO(command, "\n", outcome.out, outcome.err);
  REQUIRE(outcome.exit_code == 0);
  CHECK(outcome.err.empty());
  return outcome.out;
}

inline bool mentions(const std::string& text, const std::string& part) {
  return text.find(part) != std::string::npos;
}

}  // namespace gander::test
