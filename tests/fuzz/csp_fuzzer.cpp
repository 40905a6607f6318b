// Fuzzes the readers of CNF, WCNF, XCSP3, Model RB and best known values, and searches what they accept.
#include <algorithm>
#include <set>
#include <sstream>

#include "learning/csp/local/portfolio.hpp"
#include "learning/csp/policy/search.hpp"
#include "learning/csp/solve/answer_text.hpp"
#include "learning/csp/solve/best_known.hpp"
#include "tests/fuzz/target.hpp"
#include "tests/learning/csp/random_problems.hpp"

namespace gander::fuzz {
namespace {

using namespace csp;

// The lines of a file that was accepted, without its comments and with blanks for its punctuation.
std::vector<std::string> plain_lines(std::string_view input) {
  std::vector<std::string> lines;
  std::istringstream text{std::string(input)};
  for (std::string line; std::getline(text, line, input.find('\n') == input.npos ? '\r' : '\n');) {
    std::ranges::replace_if(
        line, [](char symbol) { return std::string_view(":(),\x1A").find(symbol) != std::string::npos; },
        ' ');
    lines.push_back(line.substr(0, line.find_first_of("cC#")));
  }
  return lines;
}

// The weight from which a clause is hard, or 0.
int64_t top_weight(std::string_view input) {
  std::istringstream text{std::string(input)};
  for (std::string line; std::getline(text, line, input.find('\n') == input.npos ? '\r' : '\n');) {
    std::istringstream words(line);
    std::string word;
    int64_t top = 0;
    if (words >> word && (word == "p" || word == "P")) return words >> word >> word >> word >> top ? top : 0;
  }
  return 0;
}

// The next two score an answer straight from the text, with none of the code under test.
Score score_of_clauses(std::string_view input, Format format, const Assignment& values) {
  std::string numbers;
  for (const std::string& line : plain_lines(input))
    numbers += line.substr(0, line.find_first_of("pP")) + ' ';
  std::istringstream words(numbers.substr(0, numbers.find('%')));
  const int64_t top = top_weight(input);
  Score score;
  for (std::string weight = "h"; format == Format::cnf ? !(words >> std::ws).eof() : bool(words >> weight);) {
    bool is_met = false;
    for (int64_t literal = 0; words >> literal && literal != 0;)
      is_met |= values.at(std::abs(literal) - 1) == (literal > 0);
    if (is_met) continue;
    ++score.violated;
    if (weight == "h" || weight == "H" || (top > 0 && std::stoll(weight) >= top)) {
      ++score.hard_violated;
    } else {
      score.cost += std::stoll(weight);
    }
  }
  return score;
}

Score score_of_forbidden_pairs(std::string_view input, const Assignment& values) {
  size_t violated = 0;
  for (const std::string& line : plain_lines(input)) {
    std::istringstream words(line);
    std::set<std::pair<int64_t, int64_t>> pairs;
    size_t one = 0;
    size_t other = 0;
    if (!(words >> one >> other)) continue;
    for (int64_t first = 0, second = 0; words >> first >> second;) pairs.emplace(first, second);
    violated += pairs.count({values.at(one), values.at(other)});
  }
  return {violated, violated};
}

bool is_small(const Problem& problem) {
  double assignments = 1;
  for (Variable variable = 0; variable < problem.variable_count(); ++variable)
    assignments *= problem.domain_size(variable);
  return assignments <= 2000;
}

void check_search(std::string_view input, const Instance& instance, const Method& method, uint64_t steps) {
  const Answer answer = solve(instance, method, {.limits = {.steps = steps}});
  require(!answer_text(instance, answer).empty());
  if (instance.format == Format::rb) {
    require(answer.score == score_of_forbidden_pairs(input, answer.assignment));
  } else if (instance.format != Format::xcsp) {
    require(answer.score == score_of_clauses(input, instance.format, answer.assignment));
  }
  if (!answer.is_refuted) return;
  require(answer.score.hard_violated > 0);
  if (!is_small(instance.problem)) return;
  for_each_assignment(instance.problem, [&](const Assignment& any) {
    require(score_of(instance.problem, any).hard_violated > 0);
  });
}

void check_resaving(std::string_view input, const Problem& problem) noexcept {
  const Problem again = parse_instance(resaved(input), "in").problem;
  const Assignment lowest(problem.variable_count());
  require(again.value_count() == problem.value_count() &&
          again.constraint_count() == problem.constraint_count() &&
          score_of(again, lowest) == score_of(problem, lowest));
}

}  // namespace

// An input is a problem, and maybe a table of best known values.
void try_input(std::string_view input) {
  if (may_be_large(input)) return;
  const std::string_view text = take_part(input);
  if (!input.empty())
    require(BestKnown(input, "in").find("in.txt").value ==
            BestKnown(resaved(input), "in").find("in.txt").value);
  const Instance instance = parse_instance(text, "in");
  if (instance.format == Format::graph || instance.problem.value_count() > 2000) return;
  check_resaving(text, instance.problem);
  check_search(text, instance, search_automatically, 40);
  static const std::unique_ptr<Policy> policy = make_wl_policy({.is_network = false});
  check_search(text, instance, [](auto&&... job) { return search_with_policy(*policy, job...); }, 2);
}

}  // namespace gander::fuzz
