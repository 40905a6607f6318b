#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/files.hpp"
#include "pddl/formula_reader.hpp"
#include "pddl/outline.hpp"
#include "pddl/reader.hpp"
#include "pddl/vocabulary.hpp"

namespace gander::pddl {
namespace {

class ProblemReader {
 public:
  ProblemReader(std::shared_ptr<const Domain> domain, std::string_view text, std::string_view source)
      : scanner_(text, source),
        domain_(*domain),
        vocabulary_(domain_, "object"),
        task_{.domain = std::move(domain), .objects = domain_.constants},
        is_cost_(domain_.functions.size()),
        denied_(domain_.predicates.size()) {
    for (const Predicate& predicate : domain_.predicates) task_.initial_atoms.push_back({predicate.arity});
    task_.function_values.resize(domain_.functions.size());
  }

  Task read() && {
    const Outline outline(scanner_, "problem",
                          {":domain", ":requirements", ":objects", ":init", ":goal", ":metric", ":length"});
    task_.name = outline.name();
    outline.require(":init");
    outline.require(":goal");
    outline.forbid_repeats(":goal");
    outline.read_each(":domain", [&] { check_domain_name(); });
    outline.read_each(":objects", [&] { read_objects(scanner_, vocabulary_, task_.objects); });
    outline.read_each(":metric", [&] { read_metric(); });
    outline.read_each(":init", [&] {
      while (!scanner_.at_close()) read_fact();
    });
    forbid_contradictions();
    if (task_.has_action_costs) check_cost_limit(outline.name());
    outline.read_each(":goal", [&] {
      task_.goal = FormulaReader(scanner_, vocabulary_, task_.goal_variables).read_formula();
    });
    return std::move(task_);
  }

 private:
  void check_domain_name() {
    const Token name = scanner_.word("the name of the domain");
    if (name == domain_.name) return;
    scanner_.fail(name, fmt::format("this problem is for the domain {}, but the domain file defines {}",
                                    quote(name), quote(domain_.name)));
  }

  void read_metric() {
    const Token start = scanner_.peek();
    if (start != "minimize" && start != "maximize") scanner_.fail_expecting("'minimize'");
    scanner_.take();
    const bool in_list = scanner_.accept("(");
    if (start == "maximize" || !scanner_.accept(kTotalCost)) {
      scanner_.refuse(start, "numeric or temporal metrics other than 'minimize (total-cost)'");
    }
    if (in_list) scanner_.close();
    task_.has_action_costs = true;
    for (const Action& action : domain_.actions) {
      for (const FunctionTerm& term : action.cost_functions) is_cost_[term.function] = true;
    }
  }

  void read_fact() {
    scanner_.open("'(' to start a fact");
    const Token head = scanner_.word("a predicate");
    if (head == "=") {
      read_function_value();
    } else if (head == "not") {
      scanner_.open("'(' to start an atom");
      const Token name = scanner_.word("a predicate");
      const uint32_t predicate = read_atom(name);
      denied_[predicate].emplace(arguments_, name);
      scanner_.close();
    } else {
      if (head == "at") refuse_timed_literal(head);
      const uint32_t predicate = read_atom(head);
      task_.initial_atoms[predicate].push_back(arguments_);
    }
  }

  void refuse_timed_literal(Token keyword) {
    const Token time = scanner_.peek();
    if (!to_number(time)) return;
    scanner_.take();
    if (scanner_.at_open()) scanner_.refuse(keyword, "timed initial literals (temporal PDDL)");
    scanner_.return_to(time);
  }

  uint32_t read_atom(Token name) {
    const std::optional<uint32_t> id = vocabulary_.predicates.find(name);
    if (!id) fail_at_predicate(scanner_, vocabulary_, name);
    const Predicate& predicate = domain_.predicates[*id];
    if (predicate.derived)
      scanner_.fail(name, "the derived predicate " + quote(name) + " cannot be in :init");
    read_arguments(name, predicate.arity);
    return *id;
  }

  void read_arguments(Token name, uint32_t arity) {
    arguments_.clear();
    while (!scanner_.at_close()) {
      arguments_.push_back(
          ObjectId{vocabulary_.objects.resolve(scanner_, scanner_.word("an object or ')'"))});
    }
    scanner_.take();
    if (arguments_.size() != arity) scanner_.fail(name, describe_wrong_arity(name, arity, arguments_.size()));
  }

  void read_function_value() {
    const bool in_list = scanner_.accept("(");
    const Token name = scanner_.word("a function");
    std::optional<uint32_t> function;
    if (name != kTotalCost) function = vocabulary_.functions.resolve(scanner_, name);
    const uint32_t arity = function ? domain_.functions[*function].arity : 0;
    arguments_.clear();
    if (in_list) read_arguments(name, arity);
    if (arguments_.size() != arity) scanner_.fail(name, describe_wrong_arity(name, arity, 0));
    if (!to_number(scanner_.peek())) scanner_.fail_expecting("a number");
    const Token number = scanner_.take();
    scanner_.close();
    if (!function || !is_cost_[*function]) return;
    const Cost value = to_cost(scanner_, number);
    if (task_.function_values[*function].try_emplace(arguments_, value).first->second != value) {
      scanner_.fail(number, quote(name) + " already has another value for these arguments");
    }
  }

  void forbid_contradictions() {
    for (size_t predicate = 0; predicate < denied_.size(); ++predicate) {
      if (denied_[predicate].empty()) continue;
      const Tuples& atoms = task_.initial_atoms[predicate];
      for (size_t row = 0; row < atoms.count; ++row) {
        arguments_.assign(atoms[row].begin(), atoms[row].end());
        if (const auto found = denied_[predicate].find(arguments_); found != denied_[predicate].end()) {
          scanner_.fail(found->second, "this atom is both true and false in :init");
        }
      }
    }
  }

  void check_cost_limit(Token place) const {
    std::vector<Cost> highest;
    for (const auto& values : task_.function_values) {
      Cost& most = highest.emplace_back();
      for (const auto& [arguments, value] : values) most = std::max(most, value);
    }
    for (const Action& action : domain_.actions) {
      Cost cost = action.constant_cost;
      for (const FunctionTerm& term : action.cost_functions) cost += highest[term.function];
      if (cost <= kMaxActionCost) continue;
      scanner_.fail(place, fmt::format("in this problem the action {} can cost more than the limit of {}",
                                       quote(action.name), kMaxActionCost));
    }
  }

  Scanner scanner_;
  const Domain& domain_;
  Vocabulary vocabulary_;
  Task task_;
  std::vector<bool> is_cost_;  // By function. The others' values are dropped.
  std::vector<std::map<std::vector<ObjectId>, Token>> denied_;  // By predicate, the atoms under `not`.
  std::vector<ObjectId> arguments_;                             // Of the latest atom or function.
};

}  // namespace

Task parse_task(std::shared_ptr<const Domain> domain, std::string_view text, std::string_view source) {
  return ProblemReader(std::move(domain), text, source).read();
}

Task read_task(std::shared_ptr<const Domain> domain, const std::filesystem::path& path) {
  return parse_task(std::move(domain), read_file(path), path.string());
}

}  // namespace gander::pddl
