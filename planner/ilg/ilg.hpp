#pragma once

#include <map>
#include <span>
#include <vector>

#include "learning/graph/graph.hpp"
#include "planner/ilg/goal_order.hpp"
#include "planner/ilg/goal_supports.hpp"
#include "planner/ilg/labels.hpp"
#include "planner/state/lifted_world.hpp"

namespace gander::planner {

// What the graph shows of a state. The paper's plain graph has static atoms and nothing else.
struct IlgOptions {
  bool static_atoms = false;
  bool kinds = true;  // Labels tell objects apart by their kinds, and atoms by those of their arguments.
  std::vector<OrderRule> order_rules;
  bool supports = false;

  bool operator==(const IlgOptions&) const = default;
};

// The instance learning graph of Chen, Trevizan and Thiébaux: a node for each object and for each atom that
// is true or a goal, with an edge labelled i from an atom to its i-th argument. Object i is node i.
class Ilg {
 public:
  // Shows the world's present state. After that, it follows only what it is told.
  Ilg(const LiftedWorld& world, const IlgOptions& options);

  learning::Graph& graph() { return graph_; }
  const learning::Graph& graph() const { return graph_; }

  // The edit that would show these flips. Valid until the next edit is made.
  const learning::GraphEdit& edit_for(std::span<const Flip> flips);
  // The same, but the caller must then apply the edit to the graph.
  const learning::GraphEdit& advance(std::span<const Flip> flips);

  // `kNoNode` if the atom is not shown now.
  learning::Node node_of(AtomId atom) const {
    return atom < atoms_.size() ? atoms_[atom].node : learning::kNoNode;
  }
  Meaning meaning(AtomId atom) const;
  Meaning meaning(ObjectId object) const { return {.kinds = {kinds_[object]}}; }

  // Adds those of the labels that the graph has now.
  void add_meanings(std::map<learning::Label, Meaning>& meanings) const;

 private:
  struct AtomRecord {
    uint64_t stem = 0;  // Worked out when it is first needed.
    learning::Node node = learning::kNoNode;
  };

  AtomRecord& record(AtomId atom);
  Status status(AtomId atom) const;
  learning::Label label(AtomId atom);
  void describe(std::span<const Flip> flips);
  void add(AtomId atom);

  const LiftedWorld& world_;
  learning::Graph graph_;
  GoalOrder order_;
  GoalSupports supports_;
  std::vector<Kind> kinds_;
  std::vector<uint64_t> kind_hashes_;
  std::vector<uint64_t> predicate_hashes_;
  std::vector<AtomRecord> atoms_;

  learning::GraphEdit edit_;

  std::vector<uint32_t> toggled_goals_;
  std::vector<uint32_t> affected_goals_;
};

}  // namespace gander::planner
