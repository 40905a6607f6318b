#include "learning/csp/read/instance.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <system_error>

#include "base/files.hpp"
#include "learning/csp/problem/builder.hpp"
#include "learning/csp/problem/graph_problems.hpp"
#include "learning/csp/read/formats.hpp"
#include "learning/graph/colouring.hpp"
#include "learning/graph/readers.hpp"

namespace gander::csp {
namespace {

namespace fs = std::filesystem;
using learning::equals_in_any_case;
using learning::GraphFormat;
using learning::LineScanner;

constexpr std::array<std::string_view, 5> kGoalNames{"sat", "maxsat", "maxcut", "color", "csp"};

bool is_digit(char symbol) {
  return symbol >= '0' && symbol <= '9';
}

bool is_number(std::string_view word) {
  if (word.starts_with('-')) word.remove_prefix(1);
  return !word.empty() && std::ranges::all_of(word, is_digit);
}

bool starts_like_rb(LineScanner line) {
  const std::string_view head = line.rest().substr(0, line.rest().find(':'));
  return head.size() < line.rest().size() && is_number(line.word()) &&
         std::ranges::all_of(
             head, [](char symbol) { return is_digit(symbol) || learning::is_blank(symbol); });
}

bool starts_like_weighted_clause(LineScanner line) {
  if (!line.accept_word("h") && !is_number(line.word())) return false;
  for (size_t literals = 0; !line.at_line_end(); ++literals) {
    const std::string_view word = line.word();
    if (word == "0" || !is_number(word)) return word == "0" && literals > 0;
  }
  return false;
}

bool is_graph_goal(std::optional<Goal> goal) {
  return goal == Goal::maxcut || goal == Goal::color;
}

Format detect_format(LineScanner line, const std::string& source, std::optional<Goal> goal) {
  const bool has_content = next_content(line);
  if (line.peek() == '<') return Format::xcsp;
  if (LineScanner header = line; header.accept_word("p")) {
    if (header.accept_word("cnf")) return Format::cnf;
    if (header.accept_word("wcnf")) return Format::wcnf;
    for (const std::string_view kind : {"cnf+", "wcnf+", "gcnf", "knf", "inccnf", "sat"}) {
      if (header.accept_word(kind)) {
        line.fail(fmt::format("the format 'p {}' is not supported", kind), ExitCode::unsupported);
      }
    }
    return Format::graph;
  }
  if (starts_like_rb(line)) return Format::rb;
  if (is_graph_goal(goal)) return Format::graph;
  if (!has_content) line.fail("the file holds no problem");
  // A CNF file that has lost its header must not pass for weighted clauses.
  const std::string extension = fs::path(source).extension().string();
  if (goal == Goal::sat || equals_in_any_case(extension, ".cnf")) return Format::cnf;
  if (goal == Goal::maxsat || equals_in_any_case(extension, ".wcnf") || starts_like_weighted_clause(line)) {
    return Format::headless_wcnf;
  }
  return Format::graph;
}

void pose_graph_problem(Instance& instance, const ReadOptions& options) {
  // Said now, as the greedy colouring of such a graph takes many seconds.
  if (instance.graph.vertex_count > kMaxValues / 2) {
    throw Error(ExitCode::unsupported,
                fmt::format("graphs of more than {} vertices are not supported", kMaxValues / 2));
  }
  if (instance.goal == Goal::maxcut) {
    instance.problem = cut_problem(instance.graph);
    return;
  }
  instance.seeks_fewest_colours = options.colours == 0;
  uint32_t colours = std::min(options.colours, instance.graph.vertex_count);
  if (instance.seeks_fewest_colours) {
    instance.first_colouring = greedy_colouring(instance.graph, options.stop);
    colours = learning::colour_count(instance.first_colouring);
  }
  instance.problem = colouring_problem(instance.graph, colours);
}

Instance parse_graph_instance(std::string_view text, const std::string& source, const ReadOptions& options) {
  const GraphFormat format = learning::detect_graph_format(text, source);
  // Almost any text is an edge list, so that reading is never a guess.
  if (format == GraphFormat::edge_list && !is_graph_goal(options.goal)) {
    LineScanner line(text, source);
    next_content(line);
    line.fail(
        "this is not CNF, WCNF, XCSP3, Model RB, a DIMACS graph or a Gset graph; for a plain edge list, give "
        "--problem maxcut or --problem color");
  }
  Instance instance{.format = Format::graph};
  instance.goal = format == GraphFormat::dimacs ? Goal::color : Goal::maxcut;
  if (is_graph_goal(options.goal)) instance.goal = *options.goal;
  const auto weights = instance.goal == Goal::color ? learning::Weights::ignored : learning::Weights::kept;
  learning::GraphFile file = learning::parse_graph(text, source, weights, format);
  if (file.self_loops > 0)
    instance.remarks.push_back(fmt::format("self-loops left out: {}", file.self_loops));
  if (file.repeats > 0) instance.remarks.push_back(fmt::format("repeated edges left out: {}", file.repeats));
  instance.graph = std::move(file.graph);
  instance.names = instance.graph.names;
  try {
    pose_graph_problem(instance, options);
  } catch (const Error& error) {
    throw Error(error.code(), fmt::format("{}: {}", source, error.what()));
  }
  return instance;
}

bool is_instance_name(const fs::path& path) {
  const auto is_among = [](const fs::path& part, std::initializer_list<std::string_view> words) {
    return std::ranges::any_of(words, [&](auto word) { return equals_in_any_case(part.string(), word); });
  };
  return !is_among(path.extension(), {".csv", ".tsv", ".json", ".jsonl", ".md", ".pdf", ".html", ".model"}) &&
         !is_among(path.stem(), {"readme", "license", "licence", "copying"});
}

// Pads numbers, so that G2 sorts before G10.
std::string natural_key(const fs::path& path) {
  constexpr size_t kWidth = 20;
  const std::string text = path.string();
  std::string key;
  for (auto next = text.begin(); next != text.end();) {
    const auto number = std::find_if(next, text.end(), is_digit);
    const auto end = std::find_if_not(number, text.end(), is_digit);
    key.append(next, number).append(kWidth - std::min<size_t>(end - number, kWidth), '0').append(number, end);
    next = end;
  }
  return key + text;
}

std::vector<fs::path> instances_in(const std::string& folder) {
  std::vector<std::pair<std::string, fs::path>> found;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    if (entry->path().filename().string().starts_with('.')) {
      entry.disable_recursion_pending();
    } else if (entry->is_regular_file() && is_instance_name(entry->path())) {
      found.emplace_back(natural_key(entry->path()), entry->path());
    }
  }
  if (error) throw Error(ExitCode::bad_usage, fmt::format("cannot read {}: {}", folder, error.message()));
  if (found.empty()) throw Error(ExitCode::bad_usage, fmt::format("{} holds no problem files", folder));
  std::ranges::sort(found);
  std::vector<fs::path> files;
  files.reserve(found.size());
  for (auto& [key, path] : found) files.push_back(std::move(path));
  return files;
}

}  // namespace

std::string_view goal_name(Goal goal) {
  return kGoalNames[static_cast<size_t>(goal)];
}

std::optional<Goal> goal_named(std::string_view name) {
  const size_t index = std::ranges::find(kGoalNames, name) - kGoalNames.begin();
  return index < kGoalNames.size() ? std::optional(static_cast<Goal>(index)) : std::nullopt;
}

Instance parse_instance(std::string_view text, const std::string& source, const ReadOptions& options) {
  ReadOptions wanted = options;
  if (options.colours > 0) {
    if (options.goal.value_or(Goal::color) != Goal::color) {
      throw Error(ExitCode::bad_usage, "--colors only goes with --problem color");
    }
    wanted.goal = Goal::color;
  }
  const LineScanner line(text, source);
  const Format format = detect_format(line, source, wanted.goal);
  Instance instance = format == Format::xcsp    ? parse_xcsp(text, source)
                      : format == Format::rb    ? parse_rb(line)
                      : format == Format::graph ? parse_graph_instance(text, source, wanted)
                                                : parse_clauses(line, format, wanted.goal == Goal::maxsat);
  if (wanted.goal && wanted.goal != instance.goal) {
    throw Error(ExitCode::bad_usage, fmt::format("{} holds a {} problem, which cannot be solved as {}",
                                                 source, goal_name(instance.goal), goal_name(*wanted.goal)));
  }
  return instance;
}

Instance read_instance(const fs::path& path, const ReadOptions& options) {
  return parse_instance(read_file(path), path.string(), options);
}

std::vector<fs::path> list_instances(const std::vector<std::string>& paths) {
  std::vector<fs::path> files;
  for (const std::string& path : paths) {
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (error) throw Error(ExitCode::bad_usage, fmt::format("cannot read {}: {}", path, error.message()));
    for (fs::path& file : fs::is_directory(status) ? instances_in(path) : std::vector<fs::path>{path}) {
      files.push_back(std::move(file));
    }
  }
  return files;
}

}  // namespace gander::csp
