#include "learning/lcl/answer.hpp"

#include <fmt/core.h>

#include <charconv>
#include <cmath>
#include <numbers>

#include "learning/graph/dot.hpp"
#include "learning/graph/fields.hpp"

namespace gander::learning::lcl {
namespace {

std::string agent_name(const Labelling& labelling, uint32_t agent) {
  const EdgeList& graph = labelling.graph();
  if (labelling.problem().site == Site::vertex) return "vertex " + excerpt(graph.name(agent));
  return fmt::format("the edge between {} and {}", excerpt(graph.name(graph.edges[agent].one)),
                     excerpt(graph.name(graph.edges[agent].other)));
}

std::string label_in_words(const Labelling& labelling, uint32_t agent) {
  const Label label = labelling[agent];
  if (labelling.problem().palette == nullptr) return label == kIn ? "is selected" : "is not selected";
  return label == kUndecided ? "has no colour" : fmt::format("has colour {}", label + 1);
}

}  // namespace

std::string answer_text(const Labelling& labelling) {
  const EdgeList& graph = labelling.graph();
  const auto field = [&](uint32_t vertex) { return as_field(graph.name(vertex)); };
  std::string text;
  for (uint32_t agent = 0; agent < labelling.size(); ++agent) {
    if (labelling.problem().palette != nullptr) {
      text += fmt::format("{} {}\n", field(agent), labelling[agent] + 1);
    } else if (labelling[agent] == kIn && labelling.problem().site == Site::vertex) {
      text += field(agent) + '\n';
    } else if (labelling[agent] == kIn) {
      text += fmt::format("{} {}\n", field(graph.edges[agent].one), field(graph.edges[agent].other));
    }
  }
  return text;
}

std::string draw(const Labelling& labelling) {
  const EdgeList& graph = labelling.graph();
  const bool on_edges = labelling.problem().site == Site::edge;
  std::string dot = "graph {\n  node [style=filled, fillcolor=white];\n  edge [color=gray60];\n";
  for (uint32_t vertex = 0; vertex < graph.vertex_count; ++vertex) {
    dot += fmt::format("  v{} [label=\"{}\"", vertex, escape_dot(graph.name(vertex)));
    if (labelling.problem().palette != nullptr) {
      // Steps of the golden ratio keep any number of hues apart.
      dot += fmt::format(", xlabel={}, fillcolor=\"{:.3f} 0.45 1\"", labelling[vertex] + 1,
                         std::fmod(labelling[vertex] * std::numbers::phi, 1.0));
    } else if (!on_edges && labelling[vertex] == kIn) {
      dot += ", fillcolor=\"#1f5fbf\", fontcolor=white";
    }
    dot += "];\n";
  }
  for (uint32_t edge = 0; edge < graph.edges.size(); ++edge) {
    dot += fmt::format("  v{} -- v{}{};\n", graph.edges[edge].one, graph.edges[edge].other,
                       on_edges && labelling[edge] == kIn ? " [color=\"#1f5fbf\", penwidth=4]" : "");
  }
  return dot + "}\n";
}

std::optional<std::string> why_unsolvable(const Labelling& labelling) {
  if (!labelling.problem().needs_an_edge_at_each_vertex) return std::nullopt;
  std::vector<uint32_t> isolated;
  for (uint32_t vertex = 0; vertex < labelling.graph().vertex_count; ++vertex) {
    if (labelling.degree(vertex) == 0) isolated.push_back(vertex);
  }
  if (isolated.empty()) return std::nullopt;
  return fmt::format("the graph has no {}, because vertex {}{} no edge", labelling.problem().title,
                     excerpt(labelling.graph().name(isolated[0])),
                     isolated.size() == 1 ? " has" : fmt::format(" and {} more have", isolated.size() - 1));
}

AnswerChecker::AnswerChecker(Labelling& labelling) : labelling_(labelling) {
  const EdgeList& graph = labelling.graph();
  if (graph.names.empty()) {
    for (uint32_t vertex = 0; vertex < graph.vertex_count; ++vertex) numbers_.push_back(graph.name(vertex));
  }
  for (const std::string& name : graph.names.empty() ? numbers_ : graph.names)
    vertices_.emplace(name, vertices_.size());
  if (labelling.problem().palette != nullptr) return;
  for (uint32_t agent = 0; agent < labelling.size(); ++agent) {
    labelling.set(agent, kOut);
    if (labelling.problem().site == Site::edge) edges_.emplace(graph.edges[agent].key(), agent);
  }
}

std::string_view AnswerChecker::entry_form() const {
  if (labelling_.problem().palette != nullptr) return "a vertex and its colour, a whole number from 1";
  return labelling_.problem().site == Site::edge ? "the two ends of an edge" : "a vertex";
}

bool AnswerChecker::add(std::span<const std::string_view> entry) {
  const Problem& problem = labelling_.problem();
  if (problem.site == Site::vertex && problem.palette == nullptr) {
    for (const std::string_view name : entry) {
      if (const auto vertex = find_vertex(name)) labelling_.set(*vertex, kIn);
    }
    return true;
  }
  if (entry.size() != 2) return false;
  const auto first = find_vertex(entry[0]);
  if (problem.site == Site::edge) {
    const auto second = find_vertex(entry[1]);
    const auto edge = first && second ? edges_.find(WeightedEdge{*first, *second}.key()) : edges_.end();
    if (edge != edges_.end()) {
      labelling_.set(edge->second, kIn);
    } else {
      note(fmt::format("the graph has no edge between {} and {}", excerpt(entry[0]), excerpt(entry[1])));
    }
    return true;
  }
  uint32_t colour = 0;
  const std::string_view digits = entry[1];
  const auto parsed = std::from_chars(digits.data(), digits.data() + digits.size(), colour);
  if (parsed.ptr != digits.data() + digits.size() || colour == 0) return false;
  if (!first) return true;
  if (labelling_[*first] != kUndecided && labelling_[*first] != colour - 1) {
    note(agent_name(labelling_, *first) + " is given two colours");
  }
  labelling_.set(*first, colour - 1);
  return true;
}

void AnswerChecker::add_text(std::string_view text, const std::string& source) {
  FieldSplitter splitter;
  for (LineScanner line(text, source); line.next_line();) {
    const auto fields = splitter.split(line);
    if (fields.empty() || add(fields)) continue;
    line.fail(fmt::format("expected {}, found {}", entry_form(), excerpt(line.rest())));
  }
}

std::optional<std::string> AnswerChecker::fault() const {
  if (first_fault_) return first_fault_;
  const std::vector<uint32_t> rejected = labelling_.rejected();
  if (rejected.empty()) return std::nullopt;
  return fmt::format("{} {}, against the rule that {} ({} of {} break it)",
                     agent_name(labelling_, rejected[0]), label_in_words(labelling_, rejected[0]),
                     labelling_.problem().rule, rejected.size(), labelling_.size());
}

std::optional<uint32_t> AnswerChecker::find_vertex(std::string_view name) {
  const auto found = vertices_.find(name);
  if (found != vertices_.end()) return found->second;
  note("the graph has no vertex " + excerpt(name));
  return std::nullopt;
}

void AnswerChecker::note(std::string fault) {
  if (!first_fault_) first_fault_ = std::move(fault);
}

}  // namespace gander::learning::lcl
