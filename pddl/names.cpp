#include "pddl/names.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

namespace gander::pddl {
namespace {

// Counts the letters to insert, delete or replace, and the neighbours to swap.
size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<size_t> older(to.size() + 1);
  std::vector<size_t> previous(to.size() + 1);
  std::vector<size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (size_t i = 1; i <= from.size(); ++i) {
    older.swap(previous);
    previous.swap(row);
    row[0] = i;
    for (size_t j = 1; j <= to.size(); ++j) {
      row[j] =
          std::min({previous[j] + 1, row[j - 1] + 1, previous[j - 1] + (from[i - 1] == to[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1]) {
        row[j] = std::min(row[j], older[j - 2] + 1);
      }
    }
  }
  return row.back();
}

std::optional<std::string_view> nearest(std::string_view name, std::span<const std::string_view> known) {
  constexpr size_t kLongestName = 100;
  if (name.size() > kLongestName) return std::nullopt;
  std::optional<std::string_view> best;
  size_t too_far = 2 + name.size() / 4;
  for (const std::string_view candidate : known) {
    if (std::max(name.size(), candidate.size()) - std::min(name.size(), candidate.size()) >= too_far)
      continue;
    if (const size_t distance = edit_distance(name, candidate); distance < too_far) {
      too_far = distance;
      best = candidate;
    }
  }
  return best;
}

}  // namespace

std::string Names::describe_unknown(std::string_view name) const {
  std::vector<std::string_view> known(ids_.size());
  for (const auto& [declared, id] : ids_) known[id] = declared;
  return pddl::describe_unknown(kind_, name, known);
}

std::string describe_unknown(std::string_view kind, std::string_view name,
                             std::span<const std::string_view> known) {
  const std::optional<std::string_view> guess = nearest(name, known);
  return fmt::format("unknown {} {}{}", kind, quote(name),
                     guess ? "; did you mean " + quote(*guess) + "?" : "");
}

std::string describe_wrong_arity(std::string_view name, size_t arity, size_t found) {
  return fmt::format("{} takes {} argument{}, but has {} here", quote(name), arity, arity == 1 ? "" : "s",
                     found);
}

}  // namespace gander::pddl
