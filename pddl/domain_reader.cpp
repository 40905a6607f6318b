#include <fmt/core.h>

#include <algorithm>

#include "base/files.hpp"
#include "pddl/action_reader.hpp"
#include "pddl/components.hpp"
#include "pddl/formula_reader.hpp"
#include "pddl/outline.hpp"
#include "pddl/reader.hpp"
#include "pddl/strata.hpp"
#include "pddl/vocabulary.hpp"

namespace gander::pddl {
namespace {

class DomainReader {
 public:
  DomainReader(std::string_view text, std::string_view source) : scanner_(text, source) {}

  Domain read() && {
    const Outline outline(
        scanner_, "domain",
        {":requirements", ":types", ":constants", ":predicates", ":functions", ":derived", ":action"});
    domain_.name = outline.name();
    declare_type("object");
    outline.read_each(":types", [&] { read_types(); });
    forbid_type_cycles();
    outline.read_each(":constants", [&] { read_objects(scanner_, vocabulary_, domain_.constants); });
    outline.read_each(":predicates", [&] { read_predicates(); });
    outline.read_each(":functions", [&] { read_functions(); });
    std::vector<WrittenRule> rules;
    outline.read_each(":derived", [&] { rules.push_back(read_rule()); });
    domain_.strata = stratify(scanner_, domain_.predicates, std::move(rules));
    outline.read_each(":action", [&] { add_action(); });
    mark_static_predicates();
    return std::move(domain_);
  }

 private:
  TypeId declare_type(Token name) {
    const TypeId type{vocabulary_.types.add(name)};
    if (type == domain_.types.size()) {
      domain_.types.push_back({std::string(name), {}});
      type_places_.push_back(name);
    }
    return type;
  }

  void read_types() {
    read_typed_list(scanner_, Declares::names,
                    [&](std::span<const Token> names, std::span<const Token> parents) {
                      for (const Token name : names) {
                        declare_type(name);
                        for (const Token parent : parents) add_parent(name, declare_type(parent));
                      }
                    });
  }

  void add_parent(Token name, TypeId parent) {
    const TypeId type = declare_type(name);
    if (type == kObjectType && parent == kObjectType) return;
    if (type == kObjectType)
      scanner_.fail(name, "'object' is the root of all types and cannot have a parent");
    std::vector<TypeId>& parents = domain_.types[type].parents;
    if (std::ranges::find(parents, parent) == parents.end()) parents.push_back(parent);
  }

  void forbid_type_cycles() const {
    std::vector<Dependency> edges;
    for (uint32_t type = 0; type < domain_.types.size(); ++type) {
      for (const TypeId parent : domain_.types[type].parents) edges.emplace_back(type, parent);
    }
    const std::vector<uint32_t> components = strong_components(domain_.types.size(), edges);
    for (const auto& [type, parent] : edges) {
      if (components[type] != components[parent]) continue;
      scanner_.fail(type_places_[type],
                    fmt::format("the types form a cycle: {} is its own ancestor through {}",
                                quote(type_places_[type]), quote(type_places_[parent])));
    }
  }

  // Reads "(name ?a ?b - type)". Only the number of arguments has a meaning, so their types go unchecked.
  std::pair<Token, uint32_t> read_signature() {
    scanner_.open("'(' to start a declaration");
    if (scanner_.peek().starts_with('?')) scanner_.fail_expecting("a name");
    const Token name = scanner_.word("a name");
    uint32_t arity = 0;
    read_typed_list(scanner_, Declares::variables,
                    [&](std::span<const Token> names, std::span<const Token>) { arity += names.size(); });
    scanner_.close();
    return {name, arity};
  }

  template <class Symbol>
  void declare(Token name, uint32_t arity, Names& names, std::vector<Symbol>& symbols) const {
    const uint32_t id = names.add(name);
    if (id == symbols.size()) symbols.push_back({std::string(name), arity});
    if (symbols[id].arity != arity) {
      scanner_.fail(name, quote(name) + " is declared twice, with different numbers of arguments");
    }
  }

  void read_predicates() {
    while (!scanner_.at_close()) {
      const auto [name, arity] = read_signature();
      if (name != "=") declare(name, arity, vocabulary_.predicates, domain_.predicates);
    }
  }

  void read_functions() {
    while (!scanner_.at_close()) {
      if (scanner_.accept("-number")) continue;
      if (scanner_.accept("-")) {
        if (scanner_.at_close()) scanner_.fail_expecting("'number'");
        if (!scanner_.accept("number")) scanner_.refuse(scanner_.peek(), "object fluents");
      } else if (const auto [name, arity] = read_signature(); name != kTotalCost) {
        declare(name, arity, vocabulary_.functions, domain_.functions);
      } else if (arity != 0) {
        scanner_.fail(name, describe_wrong_arity(name, 0, arity));
      }
    }
  }

  WrittenRule read_rule() {
    scanner_.open("'(' to start the derived predicate");
    const Token name = scanner_.word("a predicate");
    Rule rule{.head = PredicateId{vocabulary_.predicates.resolve(scanner_, name)}};
    Predicate& head = domain_.predicates[rule.head];
    head.derived = true;
    FormulaReader formulas(scanner_, vocabulary_, rule.variables);
    if (const size_t arity = formulas.bind_variables().size(); arity != head.arity) {
      scanner_.fail(name, describe_wrong_arity(name, head.arity, arity));
    }
    rule.body = formulas.read_formula();
    return {name, std::move(rule)};
  }

  void add_action() {
    const Token name = scanner_.peek();
    if (name.starts_with(':')) scanner_.fail_expecting("the name of the action");
    if (action_names_.add(name) < domain_.actions.size()) {
      scanner_.fail(name, "the action " + quote(name) +
                              " is defined twice; rename one, so that plans can tell them apart");
    }
    domain_.actions.push_back(read_action(scanner_, vocabulary_));
  }

  void mark_static_predicates() {
    for (Predicate& predicate : domain_.predicates) predicate.is_static = !predicate.derived;
    for (const Action& action : domain_.actions) {
      for (const Effect& effect : action.effects) {
        for (const Literal& literal : effect.literals)
          domain_.predicates[literal.atom.predicate].is_static = false;
      }
    }
  }

  Scanner scanner_;
  Domain domain_;
  Vocabulary vocabulary_{domain_, "constant"};
  Names action_names_{"action"};
  std::vector<Token> type_places_;
};

}  // namespace

std::shared_ptr<const Domain> parse_domain(std::string_view text, std::string_view source) {
  return std::make_shared<const Domain>(DomainReader(text, source).read());
}

bool is_domain(std::string_view text) {
  Scanner scanner(text, "");
  return scanner.accept("(") && scanner.accept("define") && scanner.accept("(") && scanner.accept("domain");
}

std::shared_ptr<const Domain> read_domain(const std::filesystem::path& path) {
  return parse_domain(read_file(path), path.string());
}

}  // namespace gander::pddl
