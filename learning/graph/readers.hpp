#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

#include "learning/graph/edge_list.hpp"

namespace gander::learning {

enum class GraphFormat {
  detect,
  dimacs,     // `p edge VERTICES EDGES`, then `e ONE OTHER [WEIGHT]` lines. Vertices count from 1.
  gset,       // `VERTICES EDGES`, then `ONE OTHER WEIGHT` lines. Vertices count from 1.
  edge_list,  // `ONE OTHER [WEIGHT]` lines with any names. A name alone on a line adds just that vertex.
};

// Weights that are kept must be whole numbers. Ignored ones may be any number, and all become 1.
enum class Weights { kept, ignored };

struct GraphFile {
  // The edges are in the order of the file. So are the vertices of an edge list, by their first mention.
  EdgeList graph;
  GraphFormat format = GraphFormat::detect;
  size_t self_loops = 0;  // These are dropped.
  size_t repeats = 0;     // A repeated edge counts once. Repeating it with another weight is an error.
};

// Anything that starts like neither a DIMACS graph nor a Gset file is taken for an edge list.
GraphFormat detect_graph_format(std::string_view text, const std::string& source);

// `source` names the text in messages. Faults are thrown as `Error`, with their line.
GraphFile parse_graph(std::string_view text, const std::string& source, Weights weights = Weights::kept,
                      GraphFormat format = GraphFormat::detect);
GraphFile read_graph(const std::filesystem::path& path, Weights weights = Weights::kept,
                     GraphFormat format = GraphFormat::detect);

}  // namespace gander::learning
