#pragma once

#include <boost/unordered/unordered_flat_map.hpp>

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "learning/lcl/labelling.hpp"

// Labellings in the user's terms: vertices by their names, and colours from 1.
namespace gander::learning::lcl {

// A line for each selected vertex, selected edge or coloured vertex.
std::string answer_text(const Labelling& labelling);

// The graph in Graphviz's DOT language, with the selection or the colours filled in.
std::string draw(const Labelling& labelling);

// Why the problem has no answer on this graph, if that is so.
std::optional<std::string> why_unsolvable(const Labelling& labelling);

// Builds a labelling from the entries of an answer, and judges it.
class AnswerChecker {
 public:
  explicit AnswerChecker(Labelling& labelling);

  // An entry is some vertices, the two ends of an edge, or a vertex and its colour. False if it is none of
  // what the problem calls for, which `entry_form` says.
  bool add(std::span<const std::string_view> entry);
  std::string_view entry_form() const;
  // Adds the entries of a file in the form of `answer_text`. Throws at a line that is no entry.
  void add_text(std::string_view text, const std::string& source);

  // The first thing that is wrong with the answer, or nothing if it is valid.
  std::optional<std::string> fault() const;

 private:
  std::optional<uint32_t> find_vertex(std::string_view name);
  void note(std::string fault);

  Labelling& labelling_;
  std::vector<std::string> numbers_;  // The names of a graph that has none of its own.
  boost::unordered_flat_map<std::string_view, uint32_t> vertices_;
  boost::unordered_flat_map<uint64_t, uint32_t> edges_;
  std::optional<std::string> first_fault_;
};

}  // namespace gander::learning::lcl
