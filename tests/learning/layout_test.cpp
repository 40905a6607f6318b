// Each text format is read from a file, laid out in the ways that editors and people vary.
#include <doctest/doctest.h>
#include <boost/algorithm/string/replace.hpp>

#include "base/files.hpp"
#include "learning/csp/read/instance.hpp"
#include "learning/csp/solve/best_known.hpp"
#include "learning/graph/readers.hpp"
#include "learning/lcl/answer.hpp"
#include "learning/lcl/catalogue.hpp"
#include "tests/learning/csp/costs.hpp"
#include "tests/support/sandbox.hpp"

namespace gander::learning {
namespace {

using boost::replace_all_copy;
using Path = std::filesystem::path;

void check_layouts(const std::string& text, const std::string& comment, std::string (*read)(const Path&),
                   const std::string& expected) {
  const test::Sandbox sandbox;
  for (const std::string& layout :
       {text, replace_all_copy(text, "\n", "\r\n"), "\xEF\xBB\xBF" + text,
        "\n" + replace_all_copy(text, "\n", "\n\n \t\n"),
        replace_all_copy(replace_all_copy(text, " ", "\t"), "\n", "\t\n\t"),
        comment + "\n" + replace_all_copy(text, "\n", "\n" + comment + "\n"),
        replace_all_copy(text, "\n", " " + comment + "\n"), text.substr(0, text.size() - 1)}) {
    CAPTURE(layout);
    CHECK(read(sandbox.write("file", layout)) == expected);
  }
}

std::string costs_in(const Path& file) {
  return costs_of(csp::read_instance(file).problem);
}

std::string edges_in(const Path& file) {
  const EdgeList graph = read_graph(file).graph;
  std::string edges;
  for (const auto& [one, other, weight] : graph.edges)
    edges += graph.name(one) + graph.name(other) + std::to_string(weight) + " ";
  return edges + std::to_string(graph.vertex_count);
}

std::string best_known_in(const Path& file) {
  const csp::BestKnown::Entry entry = csp::BestKnown(read_file(file), "in").find("two.txt");
  return entry.group + std::to_string(entry.value.value());
}

std::string colours_in(const Path& file) {
  const EdgeList path{3, {{0, 1}, {1, 2}}};
  lcl::Labelling labelling(lcl::kColouring, path);
  lcl::AnswerChecker checker(labelling);
  checker.add_text(read_file(file), "in");
  return checker.fault().value_or(answer_text(labelling));
}

}  // namespace

TEST_CASE("CRLF, a byte order mark, blank lines, tabs, comments and no final newline change nothing") {
  check_layouts("p cnf 2 2\n1 2 0\n-1 2 0\n", "c 1 0", costs_in, "xx00");
  check_layouts("p wcnf 2 3 9\n9 1 2 0\n3 -1 0\n4 -2 0\n", "c 1 0", costs_in, "x347");
  check_layouts("p wcnf 2 2\n3 -1 0\n4 -2 0\n", "c 1 0", costs_in, "0347");
  check_layouts("h 1 2 0\n3 -1 0\n4 -2 0\n", "c 1 0", costs_in, "x347");
  check_layouts("0 1: (0 0) (1 0)\n1 0: (1 1)\n", "# (0 1)", costs_in, "xx0x");
  check_layouts(
      "<?xml version='1.0'?>\n<instance type='CSP'>\n<variables><array id='x' "
      "size='[2]'>0\n1</array></variables>\n"
      "<constraints><intension>lt(x[0],\n x[1])</intension></constraints>\n</instance>\n",
      "<!-- 2 -->", costs_in, "xx0x");
  for (const std::string comment : {"c 1 3", "# 1 3", "% 1 3", "// 1 3"}) {
    check_layouts("p edge 4 2\ne 1 2\ne 2 3\n", comment, edges_in, "121 231 4");
    check_layouts("4 2\n1 2 5\n2 3 -1\n", comment, edges_in, "125 23-1 4");
    check_layouts("3 2\n1 2 3\n2 3 -1\n", comment, costs_in, "30144103");
  }
  check_layouts("a b 5\nb c\nd\n", "# a c", edges_in, "ab5 bc1 4");
  check_layouts("source, target\na, b\nb, c\n", "# a, c", edges_in, "ab1 bc1 3");
  check_layouts("graph group best\none big 5\ntwo small 7\n", "# two big 8", best_known_in, "small7");
  check_layouts("1 2\n2 1\n3 2\n", "# 1 1", colours_in, "1 2\n2 1\n3 2\n");
}

}  // namespace gander::learning
