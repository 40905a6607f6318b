#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <optional>
#include <vector>

#include "learning/csp/problem/builder.hpp"
#include "learning/csp/read/formats.hpp"

namespace gander::csp {
namespace {

using learning::LineScanner;

bool at_comment(const LineScanner& line) {
  return line.peek() == 'c' || line.peek() == 'C' || line.peek() == '#';
}

// The builder knows its limits, but not the place in the file.
template <class Step>
void at_line(const LineScanner& line, const Step& step) {
  try {
    step();
  } catch (const Error& error) {
    line.fail(error.what(), error.code());
  }
}

class ClauseReader {
 public:
  ClauseReader(LineScanner line, Format format, bool is_soft)
      : line_(std::move(line)), format_(format), plain_weight_(is_soft ? 1 : kHard) {}

  Problem read() && {
    if (format_ != Format::headless_wcnf) read_header();
    while (next_content(line_) && line_.peek() != '%') {
      while (!line_.at_line_end() && !at_comment(line_)) read_piece();
    }
    if (weight_) line_.fail("the last clause does not end with 0");
    if (announced_ && clauses_ < *announced_) {
      line_.fail(fmt::format("the header announces {} clauses, but the file has {}", *announced_, clauses_));
    }
    // SATLIB's files end with `%` and a `0` that is no clause.
    while (next_content(line_)) {
      if (line_.rest() != "0") line_.fail_expecting("nothing after the '%' that ends the formula");
    }
    return std::move(builder_).build();
  }

 private:
  void read_header() {
    const std::string_view kind = format_ == Format::cnf ? "cnf" : "wcnf";
    if (!next_content(line_) || !line_.accept_word("p") || !line_.accept_word(kind)) {
      line_.fail_expecting(fmt::format("the header 'p {} VARIABLES CLAUSES'", kind));
    }
    declare_up_to(line_.integer("the number of variables", 0));
    announced_ = line_.integer("the number of clauses", 0);
    if (format_ == Format::wcnf && !line_.at_line_end() && !at_comment(line_)) {
      top_ = line_.integer("the weight of hard clauses", 1);
    }
    if (!at_comment(line_)) line_.expect_line_end();
  }

  void read_piece() {
    if (!weight_) return start_clause();
    const int64_t bound = announced_ ? static_cast<int64_t>(builder_.problem().variable_count()) : INT64_MAX;
    const int64_t literal = line_.integer("a literal", -bound, bound);
    if (literal != 0) {
      declare_up_to(std::abs(literal));
      literals_.push_back({static_cast<Variable>(std::abs(literal) - 1), literal > 0});
      return;
    }
    at_line(line_, [&] { builder_.add_clause(literals_, *weight_); });
    literals_.clear();
    weight_.reset();
  }

  void start_clause() {
    if (line_.peek() > '9') refuse_extensions();
    if (clauses_++ == announced_) {
      line_.fail(fmt::format("the header announces {} clauses, but the file has more", *announced_));
    }
    if (format_ == Format::cnf) {
      weight_ = plain_weight_;
    } else if (line_.accept_word("h")) {
      weight_ = kHard;
    } else {
      const int64_t weight = line_.integer("a weight", 0);
      weight_ = top_ && weight >= *top_ ? kHard : weight;
    }
  }

  void refuse_extensions() {
    if (line_.peek() == 'x') line_.fail("XOR clauses are not supported", ExitCode::unsupported);
    if (line_.accept_word("a") || line_.accept_word("e")) {
      line_.fail("quantifiers are not supported", ExitCode::unsupported);
    }
  }

  void declare_up_to(size_t count) {
    const size_t known = builder_.problem().variable_count();
    if (count > known) at_line(line_, [&] { builder_.add_variables(count - known, 2); });
  }

  LineScanner line_;
  Format format_;
  int64_t plain_weight_;
  ProblemBuilder builder_;
  std::optional<int64_t> announced_;
  std::optional<int64_t> top_;
  int64_t clauses_ = 0;
  std::optional<int64_t> weight_;  // Set while a clause is open, which it may be over several lines.
  std::vector<Literal> literals_;
};

}  // namespace

bool next_content(LineScanner& line) {
  while (line.next_line()) {
    if (!at_comment(line)) return true;
  }
  return false;
}

Instance parse_clauses(LineScanner line, Format format, bool is_soft) {
  return {.goal = format == Format::cnf && !is_soft ? Goal::sat : Goal::maxsat,
          .format = format,
          .problem = ClauseReader(std::move(line), format, is_soft).read()};
}

// The format has no header, so the highest variable and value that it names give the sizes.
Instance parse_rb(LineScanner line) {
  Jagged<Cell> forbidden;
  std::vector<std::array<Variable, 2>> scopes;
  int64_t variables = 0;
  int64_t values = 1;
  const auto take = [&](std::string_view what, int64_t& count) {
    const int64_t number = line.integer(what, 0, INT32_MAX);
    count = std::max(count, number + 1);
    return static_cast<uint32_t>(number);
  };
  while (next_content(line)) {
    scopes.push_back({take("a variable", variables), take("a variable", variables)});
    line.expect(':');
    while (!line.at_line_end() && !at_comment(line)) {
      line.expect('(');
      forbidden.add(take("a value", values));
      line.accept(',');
      forbidden.add(take("a value", values));
      line.expect(')');
    }
    forbidden.end_row();
  }
  ProblemBuilder builder;
  at_line(line, [&] {
    builder.add_variables(variables, values);
    for (size_t i = 0; i < scopes.size(); ++i) builder.add_table(scopes[i], forbidden[i], false);
  });
  return {.goal = Goal::csp, .format = Format::rb, .problem = std::move(builder).build()};
}

}  // namespace gander::csp
