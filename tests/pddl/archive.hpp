#pragma once

#include <doctest/doctest.h>

#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>

#include "base/error.hpp"
#include "pddl/reader.hpp"

// A small task that tests edit to make the case that they need.
namespace gander::test {

using Edits = std::initializer_list<std::pair<std::string_view, std::string_view>>;

struct Archive {
  std::string domain = R"((define (domain archive)
  (:requirements :strips :typing)
  (:types book shelf)
  (:constants desk - shelf)
  (:predicates (on ?b - book ?s - shelf) (near ?s ?t - shelf) (read ?b - book) (quiet))
  (:functions (total-cost) (height ?s - shelf) - number)
  (:action move
    :parameters (?b - book ?from ?to - shelf)
    :precondition (and (on ?b ?from) (near ?from ?to))
    :effect (and (not (on ?b ?from)) (on ?b ?to) (increase (total-cost) (height ?from))))
  (:action study
    :parameters (?b - book)
    :precondition (on ?b desk)
    :effect (read ?b)))
)";
  std::string problem = R"((define (problem evening)
  (:domain archive)
  (:objects atlas diary - book top - shelf)
  (:init (on atlas top) (on diary desk) (near top desk) (= (height top) 4) (= (total-cost) 0))
  (:goal (read atlas))
  (:metric minimize (total-cost)))
)";

  // Each edit replaces the first match in the domain, or else in the problem.
  explicit Archive(Edits edits = {}) {
    for (const auto& [from, to] : edits) {
      std::string& text = domain.find(from) != std::string::npos ? domain : problem;
      const size_t place = text.find(from);
      REQUIRE_MESSAGE(place != std::string::npos, from);
      text.replace(place, from.size(), to);
    }
  }

  pddl::Task read() const { return pddl::parse_task(pddl::parse_domain(domain), problem); }
};

inline constexpr std::string_view kArchivePlan = "(move atlas top desk)\n(study atlas)\n";

// Checks that `attempt` throws an error with this code, and with `part` in its message.
template <class Attempt>
void check_error(const Attempt& attempt, ExitCode code, std::string_view part) {
  INFO("expected: ", part);
  try {
    attempt();
    FAIL_CHECK("there was no error");
  } catch (const Error& error) {
    const std::string message = error.what();
    CHECK_MESSAGE(error.code() == code, message);
    CHECK_MESSAGE(message.find(part) != std::string::npos, message);
  }
}

}  // namespace gander::test
