#include "learning/csp/problem/builder.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <numeric>
#include <stdexcept>
#include <string>

#include "base/error.hpp"

namespace gander::csp {
namespace {

constexpr size_t kMaxMatrixBits = size_t{1} << 22;
constexpr size_t kMaxTabulatedPairs = 4096;

[[noreturn]] void refuse(const std::string& what) {
  throw Error(ExitCode::unsupported, what + " are not supported");
}

void check_value_count(size_t used, size_t variables, size_t domain_size) {
  if (domain_size > kMaxValues || variables > (kMaxValues - used) / std::max<size_t>(domain_size, 1)) {
    refuse("problems whose variables have more than " + std::to_string(kMaxValues) + " values in all");
  }
}

// Adds the size of a product to `total`, which stays small enough for the difference of two such totals.
void add_magnitude(int64_t& total, int64_t left, int64_t right) {
  constexpr int64_t kLargest = int64_t{1} << 61;
  int64_t product = 0;
  if (__builtin_mul_overflow(left, right, &product) || product < -kLargest || product > kLargest ||
      total + std::abs(product) > kLargest) {
    refuse("sums that can pass 2^61");
  }
  total += std::abs(product);
}

BitMatrix make_matrix(const Table& table, size_t side, uint32_t rows, uint32_t columns) {
  BitMatrix matrix{.words_per_row = (columns + 63) / 64};
  std::vector<uint64_t> full(matrix.words_per_row, ~uint64_t{0});
  full.back() >>= (64 - columns % 64) % 64;
  matrix.words.resize(rows * full.size());
  std::vector<uint64_t> in_every_row(full.size());
  for (size_t start = 0; start < table.tuples.size(); start += 2) {
    const Choice row = table.tuples[start + side];
    const Choice column = table.tuples[start + 1 - side];
    uint64_t* words = row == kAnyChoice ? in_every_row.data() : &matrix.words[row * full.size()];
    if (column == kAnyChoice) {
      std::ranges::copy(full, words);
    } else {
      words[column / 64] |= uint64_t{1} << (column % 64);
    }
  }
  for (size_t i = 0; i < matrix.words.size(); ++i) {
    matrix.words[i] |= in_every_row[i % full.size()];
    if (!table.lists_allowed) matrix.words[i] ^= full[i % full.size()];
  }
  return matrix;
}

}  // namespace

Variable ProblemBuilder::add_variables(size_t count, std::vector<int64_t> domain) {
  if (domain.empty()) throw std::logic_error("a domain is empty");
  std::ranges::sort(domain);
  domain.erase(std::unique(domain.begin(), domain.end()), domain.end());
  const size_t size = domain.size();
  check_value_count(problem_.value_count(), count, size);
  const auto [entry, is_new] = domain_ids_.try_emplace(std::move(domain), problem_.domains_.size());
  if (is_new) problem_.domains_.push_back(entry->first);
  const Variable first = problem_.variable_count();
  problem_.domain_of_.resize(first + count, entry->second);
  position_of_.resize(first + count);
  for (size_t i = 0; i < count; ++i) problem_.first_value_.push_back(problem_.value_count() + size);
  return first;
}

Variable ProblemBuilder::add_variables(size_t count, size_t size) {
  check_value_count(problem_.value_count(), count, size);
  std::vector<int64_t> domain(size);
  std::iota(domain.begin(), domain.end(), 0);
  return add_variables(count, std::move(domain));
}

void ProblemBuilder::add_clause(std::span<const Literal> literals, int64_t weight) {
  mentions_.clear();
  for (const Literal& literal : literals) mentions_.push_back(literal.variable);
  const auto& positions = merge(mentions_);
  signs_.clear();
  for (size_t i = 0; i < literals.size(); ++i) {
    if (positions[i] == signs_.size()) signs_.push_back(literals[i].is_positive);
    if ((signs_[positions[i]] != 0) != literals[i].is_positive) return;
  }
  add(Kind::clause, problem_.signs_.size(), distinct_, weight);
  problem_.signs_.push_back(signs_);
}

void ProblemBuilder::add_equal(Variable first, Variable second, int64_t weight) {
  add_comparison(Kind::equal, first, second, weight);
}

void ProblemBuilder::add_not_equal(Variable first, Variable second, int64_t weight) {
  add_comparison(Kind::not_equal, first, second, weight);
}

void ProblemBuilder::add_comparison(Kind kind, Variable first, Variable second, int64_t weight) {
  if (first == second) return add_constant(kind == Kind::equal, weight);
  if (problem_.domain_of_[first] == problem_.domain_of_[second]) {
    return add(kind, 0, std::array{first, second}, weight);
  }
  add_intension(std::array<Term, 3>{{{Operator::variable, first},
                                     {Operator::variable, second},
                                     {kind == Kind::equal ? Operator::equal : Operator::differ, 2}}},
                weight);
}

void ProblemBuilder::add_table(std::span<const Variable> scope, std::span<const Cell> cells,
                               bool lists_allowed, int64_t weight) {
  const auto& positions = merge(scope);
  Table table{.lists_allowed = lists_allowed};
  std::vector<Choice> tuple(distinct_.size());
  // False for a tuple that no assignment can match.
  const auto translate = [&](std::span<const Cell> given) {
    std::ranges::fill(tuple, kAnyChoice);
    for (size_t i = 0; i < scope.size(); ++i) {
      if (!given[i]) continue;
      const auto domain = problem_.domain(scope[i]);
      const Choice choice = std::ranges::lower_bound(domain, *given[i]) - domain.begin();
      if (choice == domain.size() || domain[choice] != *given[i]) return false;
      Choice& cell = tuple[positions[i]];
      if (cell != kAnyChoice && cell != choice) return false;
      cell = choice;
    }
    return true;
  };
  grow(cells.size());
  for (size_t start = 0; start < cells.size(); start += scope.size()) {
    if (translate(cells.subspan(start, scope.size()))) {
      table.tuples.insert(table.tuples.end(), tuple.begin(), tuple.end());
    }
  }
  if (table.tuples.empty()) return add_constant(!lists_allowed, weight);
  if (distinct_.size() == 2 &&
      size_t{problem_.domain_size(distinct_[0])} * problem_.domain_size(distinct_[1]) <= kMaxMatrixBits) {
    return add_binary_table(distinct_, table, weight);
  }
  add(Kind::table, problem_.tables_.size(), distinct_, weight);
  problem_.tables_.push_back(std::move(table));
}

void ProblemBuilder::add_binary_table(std::span<const Variable> scope, const Table& table, int64_t weight) {
  const uint32_t first = problem_.domain_size(scope[0]);
  const uint32_t second = problem_.domain_size(scope[1]);
  grow(size_t{first} * second / 16);
  add(Kind::binary_table, problem_.binary_tables_.size(), scope, weight);
  problem_.binary_tables_.push_back(
      {{make_matrix(table, 0, first, second), make_matrix(table, 1, second, first)}});
}

void ProblemBuilder::add_linear(std::span<const Variable> scope, std::span<const int64_t> coefficients,
                                Condition condition, int64_t weight) {
  if (scope.empty()) return add_constant(condition.admits(0), weight);
  const auto& positions = merge(scope);
  Linear linear{std::vector<int64_t>(distinct_.size()), condition};
  int64_t magnitude = 0;
  for (size_t i = 0; i < scope.size(); ++i) {
    const auto domain = problem_.domain(scope[i]);
    add_magnitude(magnitude, coefficients[i], std::max({int64_t{1}, domain.back(), -(domain.front() + 1)}));
    linear.coefficients[positions[i]] += coefficients[i];
  }
  add(Kind::linear, problem_.linears_.size(), distinct_, weight);
  problem_.linears_.push_back(std::move(linear));
}

void ProblemBuilder::add_all_different(std::span<const Variable> scope, std::vector<int64_t> exceptions,
                                       int64_t weight) {
  if (scope.size() < 2) return;
  merge(scope);
  if (distinct_.size() < scope.size()) {
    if (!exceptions.empty()) refuse("allDifferent constraints with both exceptions and a repeated variable");
    return add_constant(false, weight);
  }
  std::ranges::sort(exceptions);
  grow(exceptions.size());
  add(Kind::all_different, problem_.exceptions_.size(), scope, weight);
  problem_.exceptions_.push_back(exceptions);
}

void ProblemBuilder::add_intension(std::span<const Term> postfix, int64_t weight) {
  mentions_.clear();
  for (const Term& term : postfix) {
    if (term.op == Operator::variable) mentions_.push_back(term.argument);
  }
  auto position = merge(mentions_).begin();
  std::vector<Term> local(postfix.begin(), postfix.end());
  for (Term& term : local) {
    if (term.op == Operator::variable) term.argument = *position++;
  }
  if (distinct_.empty()) return add_constant(is_satisfied(local, {}), weight);
  if (distinct_.size() == 2) {
    const std::array pair{distinct_[0], distinct_[1]};
    if (local.size() == 3 && problem_.domain_of_[pair[0]] == problem_.domain_of_[pair[1]]) {
      if (local[2].op == Operator::equal) return add(Kind::equal, 0, pair, weight);
      if (local[2].op == Operator::differ) return add(Kind::not_equal, 0, pair, weight);
    }
    const size_t pairs = size_t{problem_.domain_size(pair[0])} * problem_.domain_size(pair[1]);
    // Tables are only faster, so they must not be what makes a problem too large.
    if (pairs <= kMaxTabulatedPairs && size_ + pairs * local.size() <= kMaxProblemSize / 4) {
      return add_tabulated(pair, local, weight);
    }
  }
  grow(4 * local.size());
  add(Kind::intension, problem_.expressions_.size(), distinct_, weight);
  problem_.expressions_.push_back(local);
}

void ProblemBuilder::add_tabulated(std::span<const Variable> pair, std::span<const Term> postfix,
                                   int64_t weight) {
  const auto rows = problem_.domain(pair[0]);
  const auto columns = problem_.domain(pair[1]);
  grow(rows.size() * columns.size() * postfix.size());
  Table table;
  for (Choice row = 0; row < rows.size(); ++row) {
    for (Choice column = 0; column < columns.size(); ++column) {
      if (is_satisfied(postfix, std::array{rows[row], columns[column]})) {
        table.tuples.insert(table.tuples.end(), {row, column});
      }
    }
  }
  add_binary_table(pair, table, weight);
}

void ProblemBuilder::add(Kind kind, size_t detail, std::span<const Variable> scope, int64_t weight) {
  if (weight != kHard && __builtin_add_overflow(total_weight_, weight, &total_weight_)) {
    refuse("weights that add up to 2^63 or more");
  }
  for (const Variable variable : scope) grow(problem_.domain_size(variable));
  problem_.constraints_.push_back({weight, static_cast<uint32_t>(detail), kind});
  problem_.scopes_.push_back(scope);
}

void ProblemBuilder::add_constant(bool holds, int64_t weight) {
  if (!holds) add_clause({}, weight);
}

void ProblemBuilder::grow(size_t size) {
  size_ += size;
  if (size_ > kMaxProblemSize) {
    refuse("problems whose constraints span more than " + std::to_string(kMaxProblemSize) +
           " values and table cells");
  }
}

const std::vector<uint32_t>& ProblemBuilder::merge(std::span<const Variable> scope) {
  distinct_.clear();
  positions_.clear();
  for (const Variable variable : scope) {
    uint32_t& position = position_of_[variable];
    if (position >= distinct_.size() || distinct_[position] != variable) {
      position = distinct_.size();
      distinct_.push_back(variable);
    }
    positions_.push_back(position);
  }
  return positions_;
}

}  // namespace gander::csp
