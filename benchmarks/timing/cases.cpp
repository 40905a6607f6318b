#include "benchmarks/timing/cases.hpp"

#include <fmt/format.h>

#include <cstdlib>
#include <filesystem>

#include "benchmarks/timing/ipc_tasks.hpp"

namespace gander::benchmarks {
namespace {

using Cases = std::vector<Case>;

constexpr double kLong = 300;  // Seconds.

constexpr std::array<int64_t, 3> kToThousand{10, 100, 1000};
constexpr std::array<int64_t, 3> kToTenThousand{20, 1000, 10'000};
constexpr std::array<int64_t, 3> kToHundredThousand{100, 10'000, 100'000};
constexpr std::array<int64_t, 3> kToMillion{100, 100'000, 1'000'000};

Cases ipc_cases() {
  Cases cases;
  const char* data = std::getenv("GANDER_DATA");
  if (data == nullptr) return cases;
  for (const IpcGenerator& generator : ipc_generators()) {
    const auto domain = std::filesystem::absolute(data) / "ipc23lt" / generator.folder / "domain.pddl";
    cases.push_back(
        {fmt::format("plan, {}", generator.folder), "% of the IPC's largest", kToThousand,
         fmt::format("gander plan '{0}' @{1}.pddl --model {1}", domain.string(), generator.folder)});
  }
  return cases;
}

Cases planner_cases() {
  const std::string plan = "gander plan @irrigation.domain @irrigation.pddl";
  const std::string train = "gander train @irrigation.domain @irrigation.tasks --output m --threads 1";
  const std::string fill = "gander plan @pottery.domain @pottery.pddl:100 --memory-limit {size} ";
  return {
      {"plan, irrigation", "beds", kToTenThousand, plan + " --model @irrigation.model"},
      {"plan, irrigation, GNN", "beds", kToTenThousand, plan + " --model @irrigation.gnn"},
      {"plan, irrigation, no model", "beds", kToTenThousand, plan},
      {"plan, canals", "crates", kToThousand,
       "gander plan @canals.domain @canals.pddl --model @canals.model"},
      {"plan, A* until memory is full",
       "MiB",
       {82, 819, 8192},
       fill + "--search astar --heuristic blind",
       {22},
       kLong},
      {"plan, GBFS until memory is full",
       "MiB",
       {82, 819, 8192},
       fill + "--search gbfs --heuristic goalcount",
       {22},
       kLong},
      {"train", "tasks", kToThousand, train, {0}, kLong},
      {"train, GNN", "tasks", kToThousand, train + " --kind gnn --updates 100", {0}, kLong},
      {"validate",
       "steps",
       {2000, 100'000, 1'000'000},
       "gander validate @irrigation.domain @irrigation.pddl:1000 @irrigation.long-plan"},
      {"explain", "beds", kToTenThousand,
       "gander explain @irrigation.model @irrigation.domain @irrigation.pddl --dot graph.dot"},
      {"features", "tasks", kToThousand,
       "gander features @irrigation.domain @irrigation.tasks --plans @irrigation.plans --output f"},
      {"generate", "beds", kToMillion, "gander generate irrigation --size {size} --output p.pddl"},
      {"bench", "tasks", kToThousand, "gander bench @irrigation.tasks --untrained plain"},
      {"report", "results", kToHundredThousand,
       "gander report @run.jsonl --html r.html --csv r.csv --latex r.tex --svg r.svg"},
  };
}

Cases csp_cases() {
  const std::vector<int> solved{10};
  const std::vector<int> any{0, 10};
  const std::string train =
      "gander csp train --distribution 3sat --variables {size} --updates 10 --threads 1 "
      "--validation-instances 2 --validation-steps 20 --output m";
  return {
      {"csp solve, 3-SAT", "variables", kToMillion, "gander csp solve @f.cnf", solved},
      {"csp solve, MaxSAT", "variables", kToHundredThousand, "gander csp solve @f.wcnf", any},
      {"csp solve, MAX-CUT, 100 steps", "vertices", kToMillion, "gander csp solve @g.gset --steps 100"},
      {"csp solve, 7 colours", "vertices", kToMillion, "gander csp solve @g.col --colors 7", solved},
      {"csp solve, fewest colours", "vertices", kToHundredThousand, "gander csp solve @g.col", any},
      {"csp solve, Model RB", "variables", kToHundredThousand, "gander csp solve @f.rb", solved},
      {"csp solve, mixed XCSP3", "variables", kToHundredThousand, "gander csp solve @f.xml", solved},
      {"csp solve, Latin square", "cells", {100, 1000, 10'000}, "gander csp solve @f.latin", solved},
      {"csp solve, gnn, 20 steps", "variables", kToHundredThousand,
       "gander csp solve @f.cnf --method gnn --steps 20", any},
      {"csp solve, wl, 20 steps", "variables", kToHundredThousand,
       "gander csp solve @f.cnf --method wl --steps 20", any},
      {"csp eval", "files", {10, 1000, 10'000}, "gander csp eval @f.formulas --journal j"},
      {"csp train, 10 updates", "variables", {20, 100, 1000}, train},
      {"csp generate", "variables", kToHundredThousand, "gander csp generate 3sat --variables {size}"},
  };
}

Cases lcl_and_ramsey_cases() {
  const std::string board = " --vertices 18 --clique 4 --threads 1";
  return {
      {"lcl solve, matching", "vertices", kToMillion, "gander lcl solve @g.col --problem matching"},
      {"lcl solve, named vertices, wl", "vertices", kToMillion,
       "gander lcl solve @g.csv --problem color --method wl --json --dot g.dot"},
      {"lcl verify", "vertices", kToMillion, "gander lcl verify @g.col @g.matching --problem matching"},
      {"lcl eval, 10 graphs", "vertices", kToHundredThousand,
       "gander lcl eval --problem mis --vertices {size} --graphs 10"},
      {"lcl train, 20 updates",
       "vertices",
       {16, 50, 500},
       "gander lcl train --problem mis --vertices {size} --updates 20 --validation-graphs 10 --threads 1 "
       "--output m"},
      {"lcl rules", "", {}, "gander lcl rules --problem matching"},
      {"ramsey eval, gat on K18",
       "games",
       {10, 1000, 10'000},
       "gander ramsey eval --agent gat --games {size}" + board},
      {"ramsey train, gcn on K18",
       "updates",
       {2, 20, 200},
       "gander ramsey train --agent gcn --updates {size} --output m" + board},
      {"ramsey train, tql on K18", "updates", kToThousand,
       "gander ramsey train --agent tql --updates {size} --output m" + board},
      {"ramsey play, first move",
       "vertices",
       {6, 18, 32},
       "gander ramsey play --vertices {size} --clique 4 --seat second"},
      {"ramsey check, mcts", "vertices", {5, 6, 8}, "gander ramsey check --agent mcts --vertices {size}"},
      {"ramsey solve, 4-cliques", "vertices", {5, 7, 8}, "gander ramsey solve --vertices {size} --clique 4"},
  };
}

std::string python(std::string_view code, std::string_view inputs) {
  return fmt::format("python3 -c 'import gander, sys\na = sys.argv[1:]\n{}' {}", code, inputs);
}

Cases python_cases() {
  const std::string_view task = "@irrigation.domain @irrigation.pddl @irrigation.model";
  return {
      {"Python plan", "beds", kToTenThousand,
       python("assert gander.plan(a[0], a[1], model=a[2]).plan", task)},
      {"Python train",
       "tasks",
       kToThousand,
       python("gander.train(*a, threads=1, rounds=1, depth=1)", "@irrigation.domain @irrigation.tasks m"),
       {0},
       kLong},
      {"Python validate",
       "steps",
       {2000, 100'000, 1'000'000},
       python("assert gander.validate(*a)",
              "@irrigation.domain @irrigation.pddl:1000 @irrigation.long-plan")},
      {"Python features", "tasks", kToThousand,
       python("gander.features(a[0], a[1], plans=a[2]).names",
              "@irrigation.domain @irrigation.tasks @irrigation.plans")},
      {"Python unified-planning, with its reader", "beds", kToThousand,
       python("import gander.up, unified_planning.io as io, unified_planning.shortcuts as up\n"
              "gander.up.register()\n"
              "task = io.PDDLReader().parse_problem(a[0], a[1])\n"
              "assert up.OneshotPlanner(name=\"gander\", params=dict(model=a[2])).solve(task).plan",
              task)},
  };
}

}  // namespace

std::vector<Case> timing_cases() {
  Cases all;
  for (const Cases& part :
       {ipc_cases(), planner_cases(), csp_cases(), lcl_and_ramsey_cases(), python_cases()})
    all.insert(all.end(), part.begin(), part.end());
  return all;
}

}  // namespace gander::benchmarks
