#pragma once

#include <array>
#include <cstdint>
#include <string_view>

// Locally checkable labellings: every vertex, or every edge, is an agent that has to choose a label, and a
// verifier accepts or rejects each choice from the labels next to it.
namespace gander::learning::lcl {

// Where agents sit. Two vertices are neighbours if an edge joins them, and two edges if they share an end.
enum class Site { vertex, edge };

using Label = uint32_t;
inline constexpr Label kOut = 0;
inline constexpr Label kIn = 1;
inline constexpr Label kUndecided = UINT32_MAX;

// Counts of an agent's neighbours. Those that are undecided add only to `size`.
struct Neighbours {
  uint32_t size = 0;
  uint32_t in = 0;
  uint32_t out = 0;
};

// All that a verifier sees.
struct View {
  Label own = kUndecided;  // Never undecided when a verifier is asked.
  Neighbours around;
  std::array<Neighbours, 2> ends;  // For an edge, its neighbours at each end.
  uint32_t alike = 0;              // With a palette, the neighbours of the same colour.
};

struct Problem {
  std::string_view name;
  std::string_view title;
  Site site = Site::vertex;
  // The labels are `kOut` and `kIn`, unless this gives a number of interchangeable colours for a graph of
  // this maximum degree. Only vertices can have a palette.
  uint32_t (*palette)(uint32_t degree) = nullptr;
  bool needs_an_edge_at_each_vertex = false;

  std::string_view rule;  // The verifier in words, for messages.
  bool (*accepts)(const View&) = nullptr;
};

}  // namespace gander::learning::lcl
