#include "learning/csp/problem/expression.hpp"

#include <boost/container/small_vector.hpp>

#include <algorithm>
#include <cstdlib>
#include <functional>

namespace gander::csp {
namespace {

// Giving up the lowest number also makes negation and division safe.
constexpr int64_t kUndefined = INT64_MIN;

using Operands = std::span<const int64_t>;

bool is_true(int64_t number) {
  return number != 0 && number != kUndefined;
}

int64_t sum(int64_t left, int64_t right) {
  int64_t result = 0;
  return __builtin_add_overflow(left, right, &result) ? kUndefined : result;
}

int64_t product(int64_t left, int64_t right) {
  int64_t result = 0;
  return __builtin_mul_overflow(left, right, &result) ? kUndefined : result;
}

int64_t power(int64_t base, int64_t exponent) {
  if (std::abs(base) == 1) return exponent % 2 == 0 ? 1 : base;
  if (exponent < 0) return base == 0 ? kUndefined : 0;
  int64_t result = 1;
  for (; exponent > 0 && is_true(result); --exponent) result = product(result, base);
  return result;
}

template <class Combine>
int64_t fold(Operands operands, Combine combine) {
  int64_t result = operands[0];
  for (size_t i = 1; i < operands.size() && result != kUndefined; ++i) result = combine(result, operands[i]);
  return result;
}

bool all_differ(Operands operands) {
  if (operands.size() == 2) return operands[0] != operands[1];
  boost::container::small_vector<int64_t, 16> sorted(operands.begin(), operands.end());
  std::sort(sorted.begin(), sorted.end());
  return std::adjacent_find(sorted.begin(), sorted.end()) == sorted.end();
}

int64_t calculate(Operator op, Operands x) {
  switch (op) {
    case Operator::negate:
      return -x[0];
    case Operator::absolute:
      return std::abs(x[0]);
    case Operator::square:
      return product(x[0], x[0]);
    case Operator::add:
      return fold(x, sum);
    case Operator::subtract:
      return sum(x[0], -x[1]);
    case Operator::multiply:
      return fold(x, product);
    case Operator::divide:
      return x[1] == 0 ? kUndefined : x[0] / x[1];
    case Operator::remainder:
      return x[1] == 0 ? kUndefined : x[0] % x[1];
    case Operator::power:
      return power(x[0], x[1]);
    case Operator::minimum:
      return std::ranges::min(x);
    case Operator::maximum:
      return std::ranges::max(x);
    default:
      return sum(std::max(x[0], x[1]), -std::min(x[0], x[1]));
  }
}

bool compare(Operator op, Operands x) {
  switch (op) {
    case Operator::less:
      return x[0] < x[1];
    case Operator::at_most:
      return x[0] <= x[1];
    case Operator::at_least:
      return x[0] >= x[1];
    case Operator::greater:
      return x[0] > x[1];
    case Operator::differ:
      return all_differ(x);
    case Operator::equal:
      return std::ranges::adjacent_find(x, std::not_equal_to()) == x.end();
    default:
      return std::ranges::count(x.subspan(1), x[0]) != 0;
  }
}

bool connect(Operator op, Operands x) {
  const size_t truths = std::ranges::count_if(x, is_true);
  switch (op) {
    case Operator::logical_not:
      return truths == 0;
    case Operator::logical_and:
      return truths == x.size();
    case Operator::logical_or:
      return truths != 0;
    case Operator::logical_xor:
      return truths % 2 == 1;
    case Operator::equivalent:
      return truths == 0 || truths == x.size();
    default:
      return !is_true(x[0]) || is_true(x[1]);
  }
}

int64_t apply(Operator op, Operands x) {
  if (op == Operator::choose) return is_true(x[0]) ? x[1] : x[2];
  if (op >= Operator::logical_not) return connect(op, x);
  const bool is_defined = std::ranges::find(x, kUndefined) == x.end();
  if (op >= Operator::less) return is_defined && compare(op, x);
  return is_defined ? calculate(op, x) : kUndefined;
}

}  // namespace

std::optional<int64_t> evaluate(std::span<const Term> postfix, std::span<const int64_t> values) {
  boost::container::small_vector<int64_t, 64> stack(postfix.size(), boost::container::default_init);
  int64_t* top = stack.data();
  for (const auto& [op, argument] : postfix) {
    if (op == Operator::constant) {
      *top = argument;
    } else if (op == Operator::variable) {
      *top = values[argument];
    } else {
      top -= argument;
      *top = apply(op, {top, static_cast<size_t>(argument)});
    }
    ++top;
  }
  return stack[0] == kUndefined ? std::nullopt : std::optional(stack[0]);
}

}  // namespace gander::csp
