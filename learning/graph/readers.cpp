#include "learning/graph/readers.hpp"

#include <fmt/core.h>
#include <boost/unordered/unordered_flat_map.hpp>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <optional>
#include <utility>

#include "base/files.hpp"
#include "learning/graph/fields.hpp"
#include "learning/graph/line_scanner.hpp"

namespace gander::learning {
namespace {

template <class Number>
std::optional<Number> as_number(std::string_view text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  Number value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

bool at_comment(const LineScanner& line) {
  return line.peek() == 'c' || line.peek() == 'C' || starts_comment(line.rest());
}

bool next_content(LineScanner& line) {
  while (line.next_line()) {
    if (!at_comment(line)) return true;
  }
  return false;
}

// How many numbers the line has before any comment, or 0 if it has anything else.
size_t count_numbers(LineScanner& line) {
  size_t count = 0;
  for (; !line.at_line_end() && !at_comment(line); ++count) {
    if (!as_number<double>(line.word())) return 0;
  }
  return count;
}

// Where the parts of an edge are in the lines of a table.
struct Columns {
  size_t one = 0;
  size_t other = 1;
  size_t weight = 2;
  size_t count = 3;
};

// Nothing unless the line is a heading.
std::optional<Columns> columns_named_by(std::span<const std::string_view> fields) {
  constexpr std::array<std::array<std::string_view, 2>, 8> kEnds{{{"source", "target"},
                                                                  {"source", "destination"},
                                                                  {"src", "dst"},
                                                                  {"from", "to"},
                                                                  {"node1", "node2"},
                                                                  {"node_1", "node_2"},
                                                                  {"id1", "id2"},
                                                                  {"id_1", "id_2"}}};
  const auto place_of = [&](std::string_view name) -> size_t {
    return std::ranges::find_if(fields, [&](auto field) { return equals_in_any_case(field, name); }) -
           fields.begin();
  };
  const size_t count = fields.size();
  for (const auto& [one, other] : kEnds) {
    if (place_of(one) == count || place_of(other) == count) continue;
    const size_t weight = place_of("weight") < count ? place_of("weight") : place_of("value");
    return Columns{place_of(one), place_of(other), weight, std::max<size_t>(count, 3)};
  }
  return count >= 3 && place_of("weight") == 2 ? std::optional(Columns{.count = count}) : std::nullopt;
}

class GraphReader {
 public:
  GraphReader(std::string_view text, const std::string& source, Weights weights)
      : line_(text, source), source_(source), weights_(weights) {}

  GraphFile read(GraphFormat format) && {
    file_.format = format;
    if (format == GraphFormat::dimacs) read_dimacs();
    if (format == GraphFormat::gset) read_gset();
    if (format == GraphFormat::edge_list) read_edge_list();
    drop_repeats();
    return std::move(file_);
  }

 private:
  void read_dimacs() {
    if (!next_content(line_) || !line_.accept_word("p")) line_.fail_expecting("'p edge VERTICES EDGES'");
    if (!line_.accept_word("edge") && !line_.accept_word("edges") && !line_.accept_word("col")) {
      line_.fail_expecting("a graph, which starts with 'p edge'");
    }
    const size_t announced = read_sizes();
    while (next_content(line_)) {
      if (line_.accept_word("n")) line_.fail("vertex weights are not supported", ExitCode::unsupported);
      if (!line_.accept_word("e")) line_.fail_expecting("an edge like 'e 1 2'");
      read_numbered_edge();
    }
    // Some published headers count both directions of each edge, and some count only the distinct edges.
    if (edge_lines() < announced && 2 * edge_lines() != announced) fail_on_count(announced);
  }

  void read_gset() {
    next_content(line_);
    const size_t announced = read_sizes();
    while (next_content(line_)) read_numbered_edge();
    if (edge_lines() != announced) fail_on_count(announced);
  }

  void read_edge_list() {
    Columns columns;
    std::optional<LineScanner> first_line;
    while (line_.next_line()) {
      if (line_.rest().starts_with("%%MatrixMarket")) {
        line_.fail("Matrix Market files are not supported", ExitCode::unsupported);
      }
      const auto fields = splitter_.split(line_);
      if (fields.empty()) continue;
      const auto heading = first_line ? std::nullopt : columns_named_by(fields);
      if (!first_line) first_line = line_;
      if (heading) {
        columns = *heading;
        splitter_.keep_separator();
      } else {
        read_row(fields, columns);
      }
    }
    if (file_.graph.vertex_count == 0) line_.fail("the file has no vertices or edges");
    if (starts_with_stray_words()) {
      first_line->fail(
          "this looks like a heading, as all later names are numbers; start it with #, or move it "
          "down if it is part of the graph");
    }
  }

  void read_row(std::span<const std::string_view> fields, const Columns& columns) {
    if (fields.size() > columns.count) {
      line_.fail(
          fmt::format("expected two names and at most a weight, found {} fields; further columns need a "
                      "heading that names `source` and `target`",
                      fields.size()));
    }
    const auto field = [&](size_t column) {
      return column < fields.size() ? fields[column] : std::string_view();
    };
    const uint32_t one = vertex_named(field(columns.one));
    if (fields.size() > 1) add_edge(one, vertex_named(field(columns.other)), field(columns.weight));
  }

  // Whether the first one or two vertices are words, apart from a graph whose other vertices are all numbers.
  bool starts_with_stray_words() const {
    const EdgeList& graph = file_.graph;
    const auto is_number = [](const std::string& name) { return as_number<int64_t>(name).has_value(); };
    const auto numbers = std::ranges::find_if(graph.names, is_number);
    const size_t words = numbers - graph.names.begin();
    return words > 0 && words <= 2 && graph.names.size() > words + 2 &&
           std::all_of(numbers, graph.names.end(), is_number) &&
           std::ranges::none_of(
               graph.edges, [&](WeightedEdge edge) { return (edge.one < words) != (edge.other < words); });
  }

  size_t read_sizes() {
    file_.graph.vertex_count = line_.integer("the number of vertices", 0, kMaxVertices);
    const size_t edges = line_.integer("the number of edges", 0, kMaxEdges);
    expect_line_end();
    return edges;
  }

  void read_numbered_edge() {
    const uint32_t one = line_.integer("a vertex", 1, file_.graph.vertex_count) - 1;
    const uint32_t other = line_.integer("a vertex", 1, file_.graph.vertex_count) - 1;
    add_edge(one, other, at_comment(line_) ? "" : line_.word());
    expect_line_end();
  }

  void expect_line_end() const {
    if (!at_comment(line_)) line_.expect_line_end();
  }

  uint32_t vertex_named(std::string_view name) {
    if (name.empty()) line_.fail("a vertex has no name");
    // Most large files number their vertices, and a table finds those far faster than a hash map.
    constexpr uint32_t kLargestInTable = 1 << 24;
    const auto number = name[0] >= '1' && name[0] <= '9' ? as_number<uint32_t>(name) : std::nullopt;
    const bool in_table = number && *number <= kLargestInTable;
    if (in_table && *number >= by_number_.size()) by_number_.resize(*number + 1);
    uint32_t& place = in_table ? by_number_[*number] : by_name_[std::string(name)];
    if (place == 0) {
      if (file_.graph.vertex_count == kMaxVertices) fail_on_limit(kMaxVertices, "vertices");
      file_.graph.names.emplace_back(name);
      place = ++file_.graph.vertex_count;
    }
    return place - 1;
  }

  int32_t weight_from(std::string_view text) const {
    if (text.empty() || text == "{}" || (text.starts_with('{') && weights_ == Weights::ignored)) return 1;
    const auto weight = as_number<double>(text);
    if (!weight) {
      line_.fail(fmt::format("expected a weight, found {}; put a name with spaces in quotes", excerpt(text)));
    }
    if (weights_ == Weights::ignored) return 1;
    if (*weight != std::trunc(*weight) || std::abs(*weight) > INT32_MAX) {
      line_.fail(fmt::format("a weight must be a whole number of size at most {}, unlike {}", INT32_MAX,
                             excerpt(text)));
    }
    return static_cast<int32_t>(*weight);
  }

  void add_edge(uint32_t one, uint32_t other, std::string_view weight) {
    const WeightedEdge edge{one, other, weight_from(weight)};
    if (edge_lines() == kMaxEdges) fail_on_limit(kMaxEdges, "edges");
    if (one == other) {
      ++file_.self_loops;
    } else {
      file_.graph.edges.push_back(edge);
    }
  }

  void drop_repeats() {
    EdgeList& graph = file_.graph;
    boost::unordered_flat_map<uint64_t, int32_t> weights;
    weights.reserve(graph.edges.size());
    size_t kept = 0;
    for (const WeightedEdge edge : graph.edges) {
      const auto [known, is_new] = weights.try_emplace(edge.key(), edge.weight);
      if (is_new) graph.edges[kept++] = edge;
      if (known->second == edge.weight) continue;
      throw Error(ExitCode::bad_input,
                  fmt::format("{}: the edge between {} and {} is given twice, with the weights {} and {}",
                              source_, excerpt(graph.name(edge.one)), excerpt(graph.name(edge.other)),
                              known->second, edge.weight));
    }
    file_.repeats = graph.edges.size() - kept;
    graph.edges.resize(kept);
  }

  size_t edge_lines() const { return file_.graph.edges.size() + file_.self_loops; }

  [[noreturn]] void fail_on_count(size_t announced) const {
    line_.fail(fmt::format("the header announces {} edges, but the file has {}", announced, edge_lines()));
  }
  [[noreturn]] void fail_on_limit(uint32_t limit, std::string_view what) const {
    line_.fail(fmt::format("the graph has more than the limit of {} {}", limit, what));
  }

  LineScanner line_;
  const std::string& source_;
  Weights weights_;
  GraphFile file_;
  FieldSplitter splitter_;
  // Both hold one more than a vertex's number, or 0.
  std::vector<uint32_t> by_number_;
  boost::unordered_flat_map<std::string, uint32_t>
      by_name_;  // Short names lie in the table, sparing a cache miss.
};

}  // namespace

GraphFormat detect_graph_format(std::string_view text, const std::string& source) {
  LineScanner line(text, source);
  bool may_be_named = false;  // `c` starts a comment in the numbered formats, but a name in an edge list.
  while (line.next_line() && at_comment(line)) {
    may_be_named = may_be_named || (!starts_comment(line.rest()) && !line.accept_word("c"));
  }
  if (LineScanner header = line; header.accept_word("p")) {
    const std::string_view kind = header.word();
    const size_t sizes = count_numbers(header);
    const bool is_header = sizes >= 2 || equals_in_any_case(kind, "edge") || equals_in_any_case(kind, "col");
    return is_header ? GraphFormat::dimacs : GraphFormat::edge_list;
  }
  // Edges with no header above them would otherwise pass for weighted edges of a vertex named `e`.
  if (LineScanner edge = line; edge.accept_word("e") && count_numbers(edge) == 2 && next_content(edge) &&
                               edge.accept_word("e") && count_numbers(edge) == 2) {
    return GraphFormat::dimacs;
  }
  const bool is_gset =
      !may_be_named && count_numbers(line) == 2 && next_content(line) && count_numbers(line) == 3;
  return is_gset ? GraphFormat::gset : GraphFormat::edge_list;
}

GraphFile parse_graph(std::string_view text, const std::string& source, Weights weights, GraphFormat format) {
  if (format == GraphFormat::detect) format = detect_graph_format(text, source);
  return GraphReader(text, source, weights).read(format);
}

GraphFile read_graph(const std::filesystem::path& path, Weights weights, GraphFormat format) {
  return parse_graph(read_file(path), path.string(), weights, format);
}

}  // namespace gander::learning
