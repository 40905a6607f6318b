#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <bitset>
#include <vector>

#include "learning/lcl/wl_rules.hpp"

namespace gander::learning::lcl {
namespace {

using Seen = WlRules::Seen;
constexpr size_t kColours = WlRules::kColours;

// A case is what the two ends of an edge see. A vertex is treated as an edge whose ends see the same.
using Cases = std::bitset<kColours * kColours>;

// Some messages must be there, and some must not.
struct Condition {
  Seen asked;
  Seen present;
  Cases at_first;
  Cases at_second;
};

struct Rule {
  const Condition* one = nullptr;
  const Condition* other = nullptr;
  size_t state = 0;
  Cases cases;
};

// The shortest come first.
std::vector<Condition> all_conditions() {
  std::vector<Condition> conditions;
  for (Seen asked = 0; asked < kColours; ++asked) {
    for (Seen present = 0; present < kColours; ++present) {
      if ((present & ~asked) != 0) continue;
      Condition& condition = conditions.emplace_back(Condition{asked, present});
      for (size_t number = 0; number < kColours * kColours; ++number) {
        condition.at_first[number] = (number / kColours & asked) == present;
        condition.at_second[number] = (number % kColours & asked) == present;
      }
    }
  }
  std::ranges::stable_sort(conditions, {},
                           [](const Condition& condition) { return std::popcount(condition.asked); });
  return conditions;
}

// The rule that settles the most open cases and none wrongly. For a vertex, the second condition is empty.
Rule widest_rule(const std::vector<Condition>& conditions, const std::vector<Cases>& by_state,
                 const Cases& open, bool on_edges) {
  Rule best;
  for (const Condition& one : conditions) {
    for (const Condition& other : std::span(conditions.data(), on_edges ? &one + 1 : conditions.data() + 1)) {
      const Cases cases = ((one.at_first & other.at_second) | (other.at_first & one.at_second)) & open;
      if (cases.count() <= best.cases.count()) continue;
      for (size_t state = 0; state < by_state.size(); ++state) {
        if ((cases & ~by_state[state]).none()) best = {&one, &other, state, cases};
      }
    }
  }
  return best;
}

std::string in_words(const Condition& condition, const WlRules& rules) {
  std::string words;
  for (size_t message = 0; message < WlRules::kMessages; ++message) {
    if ((condition.asked >> message & 1) == 0) continue;
    words += fmt::format("{}{}{}", words.empty() ? "" : ", ",
                         (condition.present >> message & 1) != 0 ? "" : "no ", rules.message_name(message));
  }
  return words.empty() ? "anything" : words;
}

}  // namespace

std::string rule_table(const WlRules& rules, const Parameters& parameters) {
  const bool on_edges = rules.problem().site == Site::edge;
  std::vector<Cases> by_state;
  Cases open;
  for (Seen first = 0; first < kColours; ++first) {
    for (Seen second = 0; second < kColours; ++second) {
      if (!on_edges && first != second) continue;
      const std::array seen{first, second};
      const uint32_t state = rules.choice(parameters, std::span(seen).first(on_edges ? 2 : 1));
      by_state.resize(std::max<size_t>(by_state.size(), state + 1));
      by_state[state].set(first * kColours + second);
      open.set(first * kColours + second);
    }
  }

  std::vector<std::array<std::string, 3>> lines{
      {on_edges ? "One end sees" : "The vertex sees", on_edges ? "The other end sees" : "", "Then"}};
  const std::vector<Condition> conditions = all_conditions();
  while (open.any()) {
    const Rule rule = widest_rule(conditions, by_state, open, on_edges);
    open &= ~rule.cases;
    lines.push_back({in_words(*rule.one, rules), on_edges ? in_words(*rule.other, rules) : "",
                     std::string(rules.state_name(rule.state))});
  }
  std::array<size_t, 2> widths{};
  for (const auto& line : lines) {
    for (const size_t column : {0, 1}) {
      if (!line[column].empty()) widths[column] = std::max(widths[column], line[column].size() + 3);
    }
  }
  std::string table;
  for (const auto& [one, other, then] : lines) {
    table += fmt::format("{:{}}{:{}}{}\n", one, widths[0], other, widths[1], then);
  }
  return table;
}

}  // namespace gander::learning::lcl
