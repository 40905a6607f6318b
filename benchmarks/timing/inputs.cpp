#include "benchmarks/timing/inputs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "base/files.hpp"
#include "benchmarks/examples/examples.hpp"
#include "benchmarks/suite/process.hpp"
#include "benchmarks/suite/result.hpp"
#include "benchmarks/timing/ipc_tasks.hpp"
#include "learning/graph/generators.hpp"

namespace gander::benchmarks {
namespace {

namespace fs = std::filesystem;

constexpr int kUsualTrainingTasks = 60;

struct Order {
  const Inputs& inputs;
  std::string stem;  // Of the name. For PDDL, it is the domain.
  int64_t size;
  fs::path path;
  Random& random;

  std::string sibling(const std::string& extension, int64_t its_size) const {
    return inputs.path(stem + extension, its_size);
  }
};

template <class Made>
struct Maker {
  std::string_view extension;
  Made (*make)(const Order&);
};

std::string task(const Order& order) {
  const auto generator = std::ranges::find(ipc_generators(), order.stem, &IpcGenerator::folder);
  if (generator == ipc_generators().end())
    return generate_task(find_example(order.stem), order.size, order.random.next());
  ProblemWriter problem;
  generator->generate(static_cast<double>(order.size) / 100, order.random, problem);
  return problem.text("generated", generator->domain);
}

// For a task of 1,000 beds, which have over 300 valves.
std::string long_irrigation_plan(const Order& order) {
  std::string text;
  const std::string problem = read_file(order.sibling(".pddl", 1000));
  const std::string init = problem.substr(0, problem.find("(:goal"));
  std::vector<std::string> closed;
  for (int valve = 1; valve <= 300; ++valve) {
    const std::string name = fmt::format("valve{}", valve);
    if (init.find(fmt::format("(open {})", name)) == std::string::npos) closed.push_back(name);
  }
  for (int64_t steps = 0; steps < order.size; steps += 2)
    text += fmt::format("(open-valve {0})\n(close-valve {0})\n", order.random.pick(closed));
  return text + read_file(order.sibling(".plan", 1000));
}

std::string clause(int64_t variables, Random& random) {
  std::string text;
  for (int left = 3; left > 0; --left)
    text += fmt::format("{}{} ", random.chance(0.5) ? "-" : "", 1 + random.below(variables));
  return text + "0\n";
}

// Far enough below the threshold to be satisfiable.
std::string cnf(const Order& order) {
  const int64_t clauses = order.size * 7 / 2;
  std::string text = fmt::format("p cnf {} {}\n", order.size, clauses);
  for (int64_t left = clauses; left > 0; --left) text += clause(order.size, order.random);
  return text;
}

std::string wcnf(const Order& order) {
  std::string text;
  for (int64_t number = 0; number < 8 * order.size; ++number) {
    text += number < 2 * order.size ? "h " : fmt::format("{} ", order.random.between(1, 100));
    text += clause(order.size, order.random);
  }
  return text;
}

// Of mean degree 10.
std::string graph(const Order& order, std::string_view header, std::string_view line) {
  const auto list = learning::erdos_renyi(order.size, 10 / static_cast<double>(order.size), order.random);
  std::string text = fmt::format(fmt::runtime(header), order.size, list.edges.size());
  for (const auto& edge : list.edges) text += fmt::format(fmt::runtime(line), edge.one + 1, edge.other + 1);
  return text;
}

std::string xcsp(int64_t variables, int64_t values, const std::string& constraints) {
  return fmt::format(R"(<instance format="XCSP3" type="CSP">
<variables><array id="x" size="[{}]">0..{}</array></variables>
<constraints>{}</constraints></instance>)",
                     variables, values - 1, constraints);
}

std::string group(std::string_view constraint, int64_t count, size_t arity, const Order& order) {
  std::string text = fmt::format("<group>{}\n", constraint);
  for (int64_t left = count; left > 0; --left) {
    const size_t first = order.random.below(order.size);
    const size_t stride = 1 + order.random.below(order.size / arity);
    text += "<args>";
    for (size_t place = 0; place < arity; ++place)
      text += fmt::format(" x[{}]", (first + place * stride) % order.size);
    text += " </args>\n";
  }
  return text + "</group>";
}

std::string mixed_xcsp(const Order& order) {
  const int64_t count = order.size / 2;
  return xcsp(order.size, 10,
              group("<intension>gt(dist(%0,%1),1)</intension>", count, 2, order) +
                  group("<allDifferent>%...</allDifferent>", count, 3, order) +
                  group("<sum><list>%...</list><condition>(le,20)</condition></sum>", count, 4, order));
}

std::string latin_square(const Order& order) {
  const auto side = std::lround(std::sqrt(order.size));
  std::string constraints;
  for (int64_t line = 0; line < side; ++line) {
    constraints += fmt::format("<allDifferent>x[{}..{}]</allDifferent><allDifferent>", line * side,
                               (line + 1) * side - 1);
    for (int64_t row = 0; row < side; ++row) constraints += fmt::format(" x[{}]", row * side + line);
    constraints += "</allDifferent>\n";
  }
  return xcsp(side * side, side, constraints);
}

std::string model_rb(const Order& order) {
  std::string text;
  for (int64_t number = 0; number < 3 * order.size; ++number) {
    const int64_t one = number % order.size;
    text += fmt::format("{} {}:", one, (one + 1 + order.random.below(order.size - 1)) % order.size);
    for (int pair = 0; pair < 100; ++pair) {
      if (order.random.chance(0.25)) text += fmt::format(" ({} {})", pair / 10, pair % 10);
    }
    text += '\n';
  }
  return text;
}

// Five configurations, on domains of 100 tasks.
std::string results(const Order& order) {
  std::string text;
  for (int64_t number = 0; number < order.size; ++number) {
    Result result{fmt::format("planner{}", number % 5),
                  fmt::format("domain{}", number / 500),
                  fmt::format("p{}", number / 5),
                  "out_of_time",
                  1800,
                  1800};
    if (order.random.chance(0.8)) {
      result.status = kSolved;
      result.search_seconds = result.wall_seconds = std::pow(10, 6 * order.random.uniform() - 3);
      result.cost = order.random.between(100, 200);
      result.evaluated = result.expanded = order.random.between(1, 1'000'000);
    }
    text += format_result(result);
  }
  return text;
}

constexpr auto kTexts = std::to_array<Maker<std::string>>({
    {".domain", [](const Order& order) { return std::string(find_example(order.stem).domain); }},
    {".pddl", task},
    {".long-plan", long_irrigation_plan},
    {".cnf", cnf},
    {".wcnf", wcnf},
    {".col", [](const Order& order) { return graph(order, "p edge {} {}\n", "e {} {}\n"); }},
    {".gset", [](const Order& order) { return graph(order, "{} {}\n", "{} {} 1\n"); }},
    {".csv", [](const Order& order) { return graph(order, "source,target\n", "user{},user{}\n"); }},
    {".xml", mixed_xcsp},
    {".latin", latin_square},
    {".rb", model_rb},
    {".jsonl", results},
});

void make_tasks(const Order& order) {
  const Example& example = find_example(order.stem);
  fs::create_directory(order.path);
  write_file(order.path / "domain.pddl", example.domain);
  for (int64_t number = 0; number < order.size; ++number) {
    write_file(order.path / fmt::format("p{}.pddl", number),
               generate_task(example, 1 + number * 20 / order.size, order.random.next()));
  }
}

void make_formulas(const Order& order) {
  fs::create_directory(order.path);
  for (int64_t number = 0; number < order.size; ++number)
    write_file(order.path / fmt::format("{}.cnf", number), cnf({order.inputs, "", 200, {}, order.random}));
}

void train(const Order& order, int64_t tasks, Words options) {
  options.insert(options.begin(),
                 {"gander", "train", order.sibling(".domain", 0), order.sibling(".tasks", tasks)});
  output_of(options);
}

constexpr auto kOthers = std::to_array<Maker<void>>({
    {".tasks", make_tasks},
    {".formulas", make_formulas},
    {".model", [](const Order& order) { train(order, kUsualTrainingTasks, {"--output", order.path}); }},
    {".gnn",
     [](const Order& order) {
       train(order, kUsualTrainingTasks, {"--kind", "gnn", "--output", order.path});
     }},
    {".plans",
     [](const Order& order) {
       train(order, order.size,
             {"--depth", "1", "--rounds", "1", "--output", "/dev/null", "--save-plans", order.path});
     }},
    {".plan",
     [](const Order& order) {
       output_of({"gander", "plan", order.sibling(".domain", 0), order.sibling(".pddl", order.size),
                  "--model", order.sibling(".model", 0), "--plan-file", order.path});
     }},
    {".matching",
     [](const Order& order) {
       output_of({"gander", "lcl", "solve", order.sibling(".col", order.size), "--problem", "matching",
                  "--output", order.path});
     }},
});

}  // namespace

fs::path Inputs::path(const std::string& name, int64_t size) const {
  const std::string extension = fs::path(name).extension();
  if (extension == ".domain" || extension == ".model" || extension == ".gnn") size = 0;
  fs::path made = folder_ / fmt::format("{}-{}", size, name);
  if (fs::exists(made)) return made;
  Random random(combine_all(combine(seed_, size), name));
  const Order order{*this, fs::path(name).stem(), size, made, random};
  for (const auto& text : kTexts) {
    if (text.extension == extension) write_file(made, text.make(order));
  }
  for (const auto& other : kOthers) {
    if (other.extension == extension) other.make(order);
  }
  return made;
}

}  // namespace gander::benchmarks
