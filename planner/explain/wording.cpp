#include "planner/explain/wording.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "planner/training/feature_counter.hpp"

namespace gander::planner {
namespace {

using learning::Palette;

constexpr size_t kMaxSpelledOut = 400;

// As in "?parcel:fragile", or a constant's own name.
std::string kind_text(const Kind& kind) {
  std::string types;
  std::string traits;
  for (const std::string& trait : kind) {
    if (trait.starts_with("= ")) return trait.substr(2);
    if (trait.starts_with("- ")) {
      types.append(types.empty() ? "" : ":").append(trait, 2);
    } else {
      traits.append(":").append(trait);
    }
  }
  return fmt::format("?{}{}", types.empty() ? "object" : types, traits);
}

// As in "(on ?x _)".
std::string pattern(const pddl::Predicate& predicate, const std::map<uint32_t, std::string>& variables) {
  std::string text = fmt::format("({}", predicate.name);
  for (uint32_t position = 0; position < predicate.arity; ++position)
    text.append(" ").append(variables.contains(position) ? variables.at(position).c_str() : "_");
  return text.append(")");
}

std::string pattern(const pddl::Domain& domain, Place place, const char* variable) {
  return pattern(domain.predicates[place.predicate], {{place.position, variable}});
}

void append_number(std::string& out, uint32_t number) {
  const fmt::format_int digits(number);
  out.append(digits.data(), digits.size());
}

}  // namespace

std::string describe(Status status) {
  if (!status.is_goal) return "";
  return fmt::format("{}{} {}goal", status.is_waiting ? "waiting " : "", status.is_met ? "met" : "unmet",
                     status.is_negated ? "negative " : "");
}

std::string describe(std::span<const Support> supports, const pddl::Domain& domain) {
  std::string text;
  for (const Support& support : supports) {
    std::map<uint32_t, std::string> arguments;
    for (size_t number = 0; number < support.positions.size(); ++number)
      arguments[support.positions[number]] = fmt::format("${}", number + 1);
    const auto predicate = std::ranges::find(domain.predicates, support.predicate, &pddl::Predicate::name);
    text.append(text.empty() ? " given " : " and ");
    text.append(predicate == domain.predicates.end() ? support.predicate : pattern(*predicate, arguments));
  }
  return text;
}

std::string describe(const OrderRule& rule, const pddl::Domain& domain) {
  std::string text = fmt::format("achieve {} before {}", pattern(domain, rule.earlier, "?x"),
                                 pattern(domain, rule.later, rule.link ? "?y" : "?x"));
  if (!rule.link) return text;
  const auto [predicate, from, to] = *rule.link;
  return text + " where " + pattern(domain.predicates[predicate], {{from, "?x"}, {to, "?y"}});
}

Wording::Wording(const pddl::Domain& domain, const FeatureOptions& features, const Vocabulary& vocabulary)
    : domain_(domain),
      features_(features),
      palette_(vocabulary.palette),
      first_colour_(FeatureCounter::first_colour_column(features)) {
  for (uint32_t colour = 0; colour < palette_.size(); ++colour) {
    const Palette::Definition& definition = palette_.definition(colour);
    words_of_colour_.push_back(definition.round == 0 ? words_.size() : words_of_colour_[definition.own]);
    if (definition.round > 0) continue;
    const Meaning& meaning = vocabulary.meanings.at(definition.label);
    Words& words = words_.emplace_back();
    for (const Kind& kind : meaning.kinds) words.kinds.push_back(kind_text(kind));
    if (meaning.predicate.empty()) continue;
    words.opening = fmt::format("{}{}({}", describe(meaning.status), meaning.status.is_goal ? " " : "",
                                meaning.predicate);
    words.closing = fmt::format("){}", describe(meaning.supports, domain));
  }
}

uint32_t Wording::round(uint32_t column) const {
  return column < first_colour_ ? 0 : palette_.definition(column - first_colour_).round;
}

void Wording::append_name(std::string& out, uint32_t column) const {
  const bool is_atom = round(column) > 0 && !words_[words_of_colour_[column - first_colour_]].opening.empty();
  append(out, column, is_atom && round(column) > 2 ? 0 : 1);
}

std::string Wording::condition(uint32_t column) const {
  std::string text;
  append(text, column, 2);
  if (text.size() <= kMaxSpelledOut) return text;
  text.clear();
  append_name(text, column);
  return text;
}

void Wording::append(std::string& out, uint32_t column, int levels) const {
  if (column < first_colour_) {
    out += column % 2 == 0 ? "steps of ?x from its goal " : "?x has no route to its goal ";
    out += pattern(domain_, features_.distances[column / 2], "?x");
  } else if (const uint32_t colour = column - first_colour_;
             words_[words_of_colour_[colour]].opening.empty()) {
    append_object(out, colour, levels);
  } else {
    append_atom(out, colour, kNoHole, levels);
  }
}

// A colour's own earlier colour follows from its label and its messages, so it needs no words.
void Wording::append_object(std::string& out, uint32_t colour, int levels) const {
  const Palette::Definition& definition = palette_.definition(colour);
  if (definition.round > 0 && levels == 0) {
    append_number(out += '#', first_colour_ + colour + 1);
    return;
  }
  for (const std::string& kind : words_[words_of_colour_[colour]].kinds) out += kind;
  if (definition.round == 0) return;
  out += '{';
  for (const Palette::Message& message : definition.messages) {
    if (&message != definition.messages.data()) out += ", ";
    if (message.count > 1) {
      append_number(out, message.count);
      out += " x ";
    }
    append_atom(out, message.colour, message.edge_label, levels - 1);
  }
  out += '}';
}

void Wording::append_atom(std::string& out, uint32_t colour, uint32_t hole, int levels) const {
  const std::vector<Palette::Message>& arguments = palette_.definition(colour).messages;
  const Words& words = words_[words_of_colour_[colour]];
  out += words.opening;
  for (uint32_t position = 0; position < words.kinds.size(); ++position) {
    out += ' ';
    const auto argument = std::ranges::find(arguments, position, &Palette::Message::edge_label);
    if (position == hole) {
      out += '*';
    } else if (argument == arguments.end()) {
      out += words.kinds[position];
    } else {
      append_object(out, argument->colour, levels);
    }
  }
  out += words.closing;
}

}  // namespace gander::planner
