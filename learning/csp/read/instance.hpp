#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/budget.hpp"
#include "learning/csp/problem/problem.hpp"
#include "learning/graph/edge_list.hpp"

namespace gander::csp {

enum class Goal { sat, maxsat, maxcut, color, csp };
enum class Format { cnf, wcnf, headless_wcnf, graph, rb, xcsp };

std::string_view goal_name(Goal goal);
std::optional<Goal> goal_named(std::string_view name);

struct ReadOptions {
  std::optional<Goal> goal;          // Without one, the format decides.
  uint32_t colours = 0;              // Zero asks for as few as can be found.
  const StopSignal* stop = nullptr;  // Makes the first colouring a hasty one.
};

// A problem, with what it takes to state an answer in the terms of its file.
struct Instance {
  Goal goal = Goal::csp;
  Format format = Format::xcsp;
  // If the number of colours is open, this has as many as a greedy colouring needs.
  Problem problem;
  std::vector<std::string> names;  // Of the variables. Empty if the file numbers them.
  learning::EdgeList graph;        // For cuts and colourings.
  bool seeks_fewest_colours = false;
  Assignment first_colouring;        // The greedy one, if it does.
  std::vector<std::string> remarks;  // What a user should know about how the file was read.
};

// `source` names the text in messages. The content decides the format. Faults are thrown as `Error`.
Instance parse_instance(std::string_view text, const std::string& source, const ReadOptions& options = {});
Instance read_instance(const std::filesystem::path& path, const ReadOptions& options = {});

// The files among `paths`, and those at any depth of the folders among them, in natural order. In folders it
// passes over hidden files and those named like tables, documents or licences.
std::vector<std::filesystem::path> list_instances(const std::vector<std::string>& paths);

}  // namespace gander::csp
