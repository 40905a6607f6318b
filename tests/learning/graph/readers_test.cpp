#include "learning/graph/readers.hpp"

#include <doctest/doctest.h>

#include "learning/graph/fields.hpp"
#include "tests/support/sandbox.hpp"

namespace gander::learning {
namespace {

// Like "a-b b-c*2 (3)", with the weights that are not 1 and the number of vertices.
std::string shown(std::string_view text, Weights weights = Weights::kept) {
  const EdgeList graph = parse_graph(text, "g", weights).graph;
  std::string result;
  for (const auto& [one, other, weight] : graph.edges) {
    result +=
        graph.name(one) + "-" + graph.name(other) + (weight == 1 ? "" : "*" + std::to_string(weight)) + " ";
  }
  return result + "(" + std::to_string(graph.vertex_count) + ")";
}

std::string refusal(std::string_view text, ExitCode code = ExitCode::bad_input) {
  try {
    parse_graph(text, "g");
  } catch (const Error& error) {
    CHECK(error.code() == code);
    return error.what();
  }
  return "accepted";
}

}  // namespace

TEST_CASE("DIMACS graphs lose their repeats and loops, and keep their isolated vertices") {
  const std::string text =
      "c a comment\r\nP EDGE 4 4\r\n\r\ne 1 2\r\n e\t2 1 \r\ne 3 3\r\nc another\r\ne 3 2";
  CHECK(shown(text) == "1-2 3-2 (4)");
  const GraphFile file = parse_graph(text, "g");
  CHECK(file.format == GraphFormat::dimacs);
  CHECK(file.repeats == 1);
  CHECK(file.self_loops == 1);
  CHECK(shown("p col 3 4\ne 1 2\ne 2 3 -7\n") == "1-2 2-3*-7 (3)");
  CHECK(shown("p edge 0 0\n") == "(0)");
}

TEST_CASE("Gset files have signed weights") {
  CHECK(shown("4 2 \n1 2 -1\n2 3 +5\n") == "1-2*-1 2-3*5 (4)");
  CHECK(shown("4 2\n1 2 -1\n2 3 0.5\n", Weights::ignored) == "1-2 2-3 (4)");
  CHECK(parse_graph("4 0\n", "g", Weights::kept, GraphFormat::gset).graph.vertex_count == 4);
}

TEST_CASE("an edge list reads the same however it was saved") {
  for (const std::string_view text :
       {"a b\nb c\n", "a\tb\r\nb\tc", "a,b\rb , c\r", "a;b;\nb;c;\n;;\n",
        "# title\n\na  b # why\n% more\nb\tc\t# so\n", "Source,Target\n\"a\",\"b\"\nb,\tc\n",
        "x,y,weight\na,b,1.0\nb,c,1\n", "a b {}\nb c {}\nb a {}\n"}) {
    CAPTURE(text);
    CHECK(shown(text) == "a-b b-c (3)");
  }
  CHECK(shown("Weight,Target,Type,Source\n2,b,Undirected,a\n") == "a-b*2 (2)");
  CHECK(shown("a b {'weight': 2, 'kind': 1}\n", Weights::ignored) == "a-b (2)");
}

TEST_CASE("an edge list takes any names") {
  CHECK(shown("New York,São Paulo\nOslo\n") == "New York-São Paulo (3)");
  CHECK(shown("Washington, DC\tC#\n") == "Washington, DC-C# (2)");
  CHECK(shown("source,target\na;b,c\nc,d\te\n") == "a;b-c c-d\te (3)");
  CHECK(shown("source;target\nDoe, J;Roe\n") == "Doe, J-Roe (2)");
  CHECK(shown("5\" disk,b\n") == "5\" disk-b (2)");
  CHECK(shown("c d\np q\ne c\n") == "c-d p-q e-c (5)");
  CHECK(shown("7 007\n0 7\n99999999999 7\n") == "7-007 0-7 99999999999-7 (4)");
  for (const std::string name :
       {"plain", "two words", "a,b", "\"", "say \"hi\", x", "#1", "%", "a\tb", "{x}", " a"}) {
    const EdgeList graph = parse_graph(as_field(name) + " " + as_field(name + "'"), "g").graph;
    CHECK(graph.names == std::vector{name, name + "'"});
  }
}

TEST_CASE("faults in a graph file are refused with their line") {
  CHECK(refusal("p edge 3 1\n\ne 1 4\n") == "g:3: expected a vertex from 1 to 3, found '4'");
  CHECK(refusal("p edge 3 1\ne 1\n") == "g:2: expected a vertex (a whole number), found the end of the line");
  CHECK(refusal("p edge 3 1\ne 1 2.5\n") == "g:2: expected a vertex (a whole number), found '2.5'");
  CHECK(refusal("p edge 3 3\ne 1 2\n") == "g:2: the header announces 3 edges, but the file has 1");
  CHECK(refusal("3 2\n1 2 1\n") == "g:2: the header announces 2 edges, but the file has 1");
  CHECK(refusal("p edge 4000000000 1\n").starts_with("g:1: expected the number of vertices from 0 to"));
  CHECK(refusal("p cnf 3 1\n1 2 3 0\n").starts_with("g:1: expected a graph"));
  CHECK(refusal("e 1 2\ne 2 3\n").starts_with("g:1: expected 'p edge"));
  CHECK(refusal("a b\nb c d\n").starts_with("g:2: expected a weight, found 'd'"));
  CHECK(refusal("1 2 3 4\n").starts_with("g:1: expected two names"));
  CHECK(refusal("# numbers\nu v\n1 2\n2 3\n").starts_with("g:2: this looks like a heading"));
  CHECK(refusal("a b 0.5\n").starts_with("g:1: a weight must be a whole number"));
  CHECK(refusal("a b nan\n").starts_with("g:1: a weight must be a whole number"));
  CHECK(refusal("a b 1\nb a 2\n").ends_with("with the weights 1 and 2"));
  CHECK(refusal("a,b\n,c\n") == "g:2: a vertex has no name");
  CHECK(refusal("\"a b\n") == "g:1: a quote is opened and not closed");
  CHECK(refusal("# nothing\n") == "g:1: the file has no vertices or edges");
  CHECK(refusal(std::string_view("\xFF\xFE\x61\0", 4)).find("UTF-16") != std::string::npos);
  CHECK(refusal(std::string(5000, '\n') + "a b\n" + '\0').starts_with("g:5002: this is not plain text"));
  CHECK(refusal("%%MatrixMarket matrix\n2 2 1\n1 2\n", ExitCode::unsupported) != "accepted");
}

TEST_CASE("published graphs have their published sizes" * doctest::skip(test::data_folder().empty())) {
  const GraphFile homer = read_graph(test::data_folder() / "csp/color/homer.col");
  CHECK(homer.graph.edges.size() == 1628);
  CHECK(homer.self_loops == 2);
  const GraphFile torus = read_graph(test::data_folder() / "csp/gset/G11.txt");
  CHECK(torus.graph.degrees() == std::vector<uint32_t>(800, 4));
}

}  // namespace gander::learning
