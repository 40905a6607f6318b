#include "planner/explain/drawing.hpp"

#include <fmt/core.h>

#include "learning/graph/dot.hpp"
#include "planner/explain/wording.hpp"

namespace gander::planner {
namespace {

using learning::escape_dot;

std::string_view fill_for(Status status) {
  if (!status.is_goal) return "#eeeeee";
  return status.is_met ? "#b7e4c7" : "#ffd6a5";
}

}  // namespace

std::string draw_ilg(const pddl::Task& task, const IlgOptions& options,
                     FunctionRef<std::string(std::string_view)> readable) {
  const LiftedWorld world(task, false);
  const Ilg ilg(world, options);
  std::string dot =
      "graph ilg {\n  layout=neato; overlap=false; outputorder=edgesfirst;\n"
      "  node [style=filled, fontname=Helvetica]; edge [fontname=Helvetica, fontsize=10];\n";
  for (uint32_t object = 0; object < task.objects.size(); ++object) {
    std::string label = escape_dot(readable(task.objects[object].name));
    const Meaning meaning = ilg.meaning(ObjectId{object});
    for (const std::string& trait : meaning.kinds[0]) {
      if (!trait.starts_with("= ")) label.append("\\n").append(escape_dot(readable(trait)));
    }
    dot += fmt::format("  n{} [label=\"{}\", fillcolor=\"#cfe2ff\"];\n", object, label);
  }
  for (uint32_t number = 0; number < world.atom_count(); ++number) {
    const AtomId atom{number};
    const learning::Node node = ilg.node_of(atom);
    if (node == learning::kNoNode) continue;
    const Meaning meaning = ilg.meaning(atom);
    std::string text = meaning.predicate;
    for (const ObjectId object : world.atoms().arguments(atom))
      text.append(" ").append(task.objects[object].name);
    const uint32_t id = node;
    dot +=
        fmt::format("  n{} [label=\"({}){}{}\", shape=box, fillcolor=\"{}\"];\n", id,
                    escape_dot(readable(text)), meaning.status.is_goal ? "\\n" : "",
                    escape_dot(readable(describe(meaning.status) + describe(meaning.supports, *task.domain))),
                    fill_for(meaning.status));
    for (const learning::Edge edge : ilg.graph().edges(node))
      dot += fmt::format("  n{} -- n{} [label={}];\n", id, uint32_t{edge.neighbour}, edge.label + 1);
  }
  return dot + "}\n";
}

}  // namespace gander::planner
