#include "pddl/vocabulary.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <optional>

namespace gander::pddl {
namespace {

std::vector<Token> read_type(Scanner& scanner) {
  // The space after the dash may be missing.
  if (const Token dash = scanner.take(); dash.size() > 1) return {dash.substr(1)};
  if (!scanner.accept("(")) return {scanner.word("a type")};
  if (!scanner.accept("either")) scanner.fail_expecting("'either'");
  std::vector<Token> types{scanner.word("a type")};
  while (!scanner.accept(")")) types.push_back(scanner.word("a type"));
  return types;
}

void sort_and_merge(std::vector<TypeId>& types) {
  std::ranges::sort(types);
  types.erase(std::unique(types.begin(), types.end()), types.end());
}

}  // namespace

void read_typed_list(Scanner& scanner, Declares declares,
                     FunctionRef<void(std::span<const Token>, std::span<const Token>)> declare) {
  const bool variables = declares == Declares::variables;
  const std::string_view expected = variables ? "a variable such as ?x" : "a name";
  std::vector<Token> names;
  while (!scanner.at_close()) {
    const Token token = scanner.peek();
    if (token.starts_with('-')) {
      declare(names, read_type(scanner));
      names.clear();
    } else if (token.starts_with('?') != variables || token.starts_with(':') || token == "?") {
      scanner.fail_expecting(expected);
    } else {
      names.push_back(scanner.word(expected));
    }
  }
  declare(names, {});
}

std::vector<TypeId> resolve_types(const Scanner& scanner, const Vocabulary& vocabulary,
                                  std::span<const Token> types) {
  if (types.empty()) return {kObjectType};
  std::vector<TypeId> ids;
  for (const Token type : types) ids.push_back(TypeId{vocabulary.types.resolve(scanner, type)});
  sort_and_merge(ids);
  return ids;
}

void read_objects(Scanner& scanner, Vocabulary& vocabulary, std::vector<Object>& objects) {
  read_typed_list(scanner, Declares::names, [&](std::span<const Token> names, std::span<const Token> types) {
    // Generators write "- type" for a type that has no objects.
    if (names.empty()) return;
    const std::vector<TypeId> ids = resolve_types(scanner, vocabulary, types);
    for (const Token name : names) {
      const uint32_t object = vocabulary.objects.add(name);
      if (object == objects.size()) objects.push_back({std::string(name), {}});
      std::vector<TypeId>& declared = objects[object].types;
      declared.insert(declared.end(), ids.begin(), ids.end());
      sort_and_merge(declared);
    }
  });
}

Cost to_cost(const Scanner& scanner, Token number) {
  const std::optional<double> value = to_number(number);
  if (!value) scanner.fail(number, "expected a number, but found " + quote(number));
  if (*value < 0) scanner.fail(number, "an action cost cannot be negative");
  if (*value > kMaxActionCost) {
    scanner.fail(number, fmt::format("this action cost is above the limit of {}", kMaxActionCost));
  }
  if (*value != std::floor(*value)) scanner.refuse(number, "fractional action costs");
  return static_cast<Cost>(*value);
}

}  // namespace gander::pddl
