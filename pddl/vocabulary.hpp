#pragma once

#include <span>
#include <vector>

#include "base/function_ref.hpp"
#include "pddl/names.hpp"
#include "pddl/scanner.hpp"
#include "pddl/task.hpp"

// The declared names, and the small pieces of syntax that domains and problems share.
namespace gander::pddl {

inline constexpr std::string_view kTotalCost = "total-cost";

struct Vocabulary {
  // `object_kind` is what messages call an object.
  Vocabulary(const Domain& domain, std::string_view object_kind)
      : domain(domain),
        types("type", domain.types),
        objects(object_kind, domain.constants),
        predicates("predicate", domain.predicates),
        functions("function", domain.functions) {}

  const Domain& domain;
  Names types;
  Names objects;
  Names predicates;
  Names functions;
};

enum class Declares { names, variables };

// Reads "a b - t c - (either u v) d" up to its ')'. It reports each run of names with their types, if any.
void read_typed_list(Scanner& scanner, Declares declares,
                     FunctionRef<void(std::span<const Token> names, std::span<const Token> types)> declare);

// Sorted, and `object` if there are none.
std::vector<TypeId> resolve_types(const Scanner& scanner, const Vocabulary& vocabulary,
                                  std::span<const Token> types);

// An object that is declared again gains the further types.
void read_objects(Scanner& scanner, Vocabulary& vocabulary, std::vector<Object>& objects);

// A whole number, such as 5 or 5.0, from 0 to `kMaxActionCost`.
Cost to_cost(const Scanner& scanner, Token number);

}  // namespace gander::pddl
