#include <doctest/doctest.h>
#include <fmt/core.h>

#include <map>

#include "base/error.hpp"
#include "learning/csp/read/instance.hpp"
#include "learning/csp/solve/best_known.hpp"
#include "tests/learning/csp/costs.hpp"
#include "tests/support/sandbox.hpp"

namespace gander::csp {
namespace {

std::string costs_of(std::string_view text, const ReadOptions& options = {}) {
  return costs_of(parse_instance(text, "in", options).problem);
}

struct Fault {
  std::string text;
  int code;
  std::string_view message;
};

void check_faults(std::initializer_list<Fault> faults, const ReadOptions& options = {}) {
  for (const Fault& fault : faults) {
    CAPTURE(fault.message);
    try {
      parse_instance(fault.text, "in", options);
      FAIL_CHECK("it was accepted");
    } catch (const Error& error) {
      const std::string message = error.what();
      CAPTURE(message);
      CHECK(static_cast<int>(error.code()) == fault.code);
      CHECK(message.find(fault.message) != std::string::npos);
    }
  }
}

constexpr std::string_view kSquare = R"(<array id="x" size="[2][2]"> 0..2 </array>)";

// The variables are on line 2, and the constraints start on line 4.
std::string xcsp(std::string_view constraints, std::string_view variables = kSquare) {
  return fmt::format(
      "<instance format=\"XCSP3\" "
      "type=\"CSP\">\n<variables>{}</variables>\n<constraints>\n{}\n</constraints></instance>",
      variables, constraints);
}

// The rule gets the cells of the square row by row.
void check_meaning(std::string_view constraints, bool (*rule)(int, int, int, int)) {
  std::string expected;
  for (int i = 0; i < 81; ++i) expected += rule(i % 3, i / 3 % 3, i / 9 % 3, i / 27) ? '0' : 'x';
  CAPTURE(constraints);
  CHECK(costs_of(xcsp(constraints)) == expected);
}

std::string repeated(std::string_view piece, size_t times) {
  std::string text;
  for (size_t i = 0; i < times; ++i) text += piece;
  return text;
}

}  // namespace

TEST_CASE("a CNF file means the same however it is laid out") {
  for (const std::string_view text :
       {"p cnf 2 2\n1 2 0\n-1 2 0\n", "c note\r\n\r\nP  CNF 2  2 \r\n 1\t2 0 c why\r\nc\r\n-1 +2 0",
        "p cnf 2 2\n1\n2 0 -1\nc between\n2\n0\n", "p cnf 2 2\n1 2 0\n-1 2 0\n%\n0\n\n",
        "p cnf 2 3\n1 1 2 0\n-1 2 2 0\n1 -1 0\n"}) {
    CHECK(costs_of(text) == "xx00");
  }
  CHECK(costs_of("p cnf 1 1\n0\n") == "xx");
  CHECK(costs_of("p cnf 0 0\n") == "0");
  CHECK(costs_of("p cnf 2 2\n1 0\n2 0\n", {Goal::maxsat}) == "2110");
}

TEST_CASE("WCNF files give weights and hard clauses in the old way and the new") {
  CHECK(costs_of("p wcnf 2 3 9\n9 1 2 0\n3 -1 0\n4 -2 0\n") == "x347");
  CHECK(costs_of("c new\nh 1 2 0\n3 -1 0\n4 -2 0\n") == "x347");
  CHECK(costs_of("3 -1 0\n4 -2 0\nh 1 2 0\n0 1 0\n1 0\n") == "x458");
  CHECK(costs_of("p wcnf 2 3\n9 1 2 0\n3 -1 0\n4 -2 0\n") == "9347");
  CHECK(costs_of("9223372036854775807 1 0\n") == "92233720368547758070");
}

TEST_CASE("graphs become cuts or colourings, and Model RB files list what is forbidden") {
  CHECK(costs_of("3 2\n1 2 3\n2 3 -1\n") == "30144103");
  CHECK(costs_of("p edge 2 3\ne 1 2\ne 2 1\ne 1 1\n", {.colours = 2}) == "x00x");
  CHECK(costs_of("p edge 2 1\ne 1 2\n", {Goal::maxcut}) == "1001");
  CHECK(costs_of("ann bob\n", {Goal::maxcut}) == "1001");
  CHECK(costs_of(" 0  1: (0 0) (1 0)\r\n1 0: (1 1)\r\n") == "xx0x");
  const Instance triangle = parse_instance("p edge 3 3\ne 1 2\ne 2 3\ne 1 3\n", "in");
  CHECK(triangle.seeks_fewest_colours);
  CHECK(triangle.problem.domain_size(0) == 3);
}

TEST_CASE("faults in line formats are named with their line") {
  check_faults({{"", 31, "holds no problem"},
                {"hello world\n", 31, "in:1: this is not CNF"},
                {"p cnf 2 1\n1 3 0\n", 31, "in:2: expected a literal from -2 to 2"},
                {"p cnf 2 1\n\n1 b 0\n", 31, "in:3: expected a literal"},
                {"p cnf 2 2\n1 2 0\n", 31, "announces 2 clauses, but the file has 1"},
                {"p cnf 2 1\n1 2 0\n1 0\n", 31, "in:3: the header announces 1"},
                {"p cnf 2 1\n1 2\n", 31, "in:2: the last clause"},
                {"p cnf 2 1\n1 2 0\n%\n-1 0\n", 31, "in:4: expected nothing"},
                {"p cnf 2\n", 31, "in:1: expected the number of clauses"},
                {"p wcnf 1 1\n-3 1 0\n", 31, "in:2: expected a weight"},
                {"h 1 0\n2.5 1 0\n", 31, "in:2: expected a weight"},
                {"0 1: (0 0)\n0 1: (0 0\n", 31, "in:2: expected ')'"},
                {"p cnf 2 1\nx1 2 0\n", 34, "in:2: XOR"},
                {"p cnf 2 1\na 1 0\n", 34, "in:2: quantifiers"},
                {"p knf 2 1\n", 34, "'p knf'"},
                {"p cnf 2000000000 0\n", 34, "in:1: problems whose variables"},
                {"h 1 0\nh 99999999999 0\n", 34, "in:2: problems whose variables"},
                {"p edge 50000000 1\ne 1 2\n", 34, "in: graphs of more than 25000000 vertices"},
                {"0 2000000000: (0 2000000000)\n", 34, "problems whose variables"},
                {"9223372036854775807 1 0\n1 1 0\n", 34, "in:2: weights that add up"}});
  check_faults({{"1 2 0\n", 31, "the header 'p cnf"}, {"p wcnf 1 0\n", 36, "cannot be solved as sat"}},
               {Goal::sat});
  check_faults({{"p cnf 1 0\n", 36, "cannot be solved as color"}}, {.colours = 3});
  check_faults({{"p edge 9000 0\n", 34, "in: problems whose variables"}}, {.colours = 9000});
}

TEST_CASE("XCSP3 tables, lists and groups mean what they say") {
  check_meaning(
      "<extension><list>x[0][] x[1][0]</list><supports>(0,*,1) (2, 2, 2)(7,0,0)</supports></extension>",
      [](int a, int b, int c, int) { return (a == 0 && c == 1) || a + b + c == 6; });
  check_meaning(
      "<group><extension><list>%1 %0</list><conflicts>(0,1)<!-- and -->(2,*)</conflicts></extension>"
      "<args>x[0][]</args><args>x[1][0..1]</args></group>",
      [](int a, int b, int c, int d) { return b < 2 && d < 2 && (b > 0 || a != 1) && (d > 0 || c != 1); });
  check_meaning(
      "<block><block class='a'><extension><list>x[1][1]</list><conflicts>-5..0 "
      "2</conflicts></extension></block>"
      "<instantiation><list>x[0][]</list><values>2x2</values></instantiation></block>",
      [](int a, int b, int, int d) { return a == 2 && b == 2 && d == 1; });
  check_meaning("<allDifferent> x[][0] x[0][1] </allDifferent>",
                [](int a, int b, int c, int) { return a != b && b != c && a != c; });
  for (const std::string_view matrix : {"x[][]", "(x[0][0],x[0][1])(x[1][0],x[1][1])"}) {
    check_meaning(fmt::format("<allDifferent><matrix>{}</matrix></allDifferent>", matrix),
                  [](int a, int b, int c, int d) { return a != b && c != d && a != c && b != d; });
  }
  check_meaning(
      "<allDifferent><list>x[0][]</list><except>0</except></allDifferent>"
      "<allDifferent><list>add(x[1][0],1) x[1][1]</list><except>2</except></allDifferent>",
      [](int a, int b, int c, int d) { return (a != b || a == 0) && (c + 1 != d || d == 2); });
}

TEST_CASE("XCSP3 sums take every kind of condition") {
  const auto sum = [](std::string_view factors, std::string_view condition) {
    return fmt::format("<sum><list>x[0][]</list><coeffs>{}</coeffs><condition>{}</condition></sum>", factors,
                       condition);
  };
  check_meaning(sum("2 -1", "(gt,1)"), [](int a, int b, int, int) { return 2 * a - b > 1; });
  check_meaning(sum("2 -1", "(lt,x[1][0])"), [](int a, int b, int c, int) { return 2 * a - b < c; });
  check_meaning(sum("3x2", "( ne , 6 )"), [](int a, int b, int, int) { return a + b != 2; });
  check_meaning(sum("1 1", "(notin,1..2)"), [](int a, int b, int, int) { return a + b < 1 || a + b > 2; });
  check_meaning(sum("1 1", "(in,{0,3})"), [](int a, int b, int, int) { return (a + b) % 3 == 0; });
  check_meaning(sum("x[1][]", "(ge,4)"), [](int a, int b, int c, int d) { return a * c + b * d >= 4; });
  check_meaning(sum("x[1][]", "(in,2..3)"),
                [](int a, int b, int c, int d) { return (a * c + b * d) / 2 == 1; });
  check_meaning(
      "<group><sum><list>%...</list><condition>(le,%0)</condition></sum><args>2 x[1][] "
      "x[0][0]</args></group>",
      [](int a, int, int c, int d) { return a + c + d <= 2; });
}

TEST_CASE("XCSP3 expressions have all the integer operators") {
  const auto is_true = [](std::string_view expression) {
    return costs_of(xcsp(fmt::format("<intension>{}</intension>", expression), "<var id='v'>-7</var>")) ==
           "0";
  };
  for (const std::string_view expression :
       {"eq(neg(v),abs(v),7)", "eq(sqr(v),mul(7,7,1),pow(v,2))", "eq(add(v,1,2),sub(v,-3))",
        "eq(div(v,2),-3)", "eq(mod(v,4),-3)", "eq(min(3,v,0),v)", "eq(max(3,v,0),3)", "eq(dist(v,2),9)",
        "and(lt(v,0),le(v,v),ge(v,v),gt(0,v))", "ne(v,1,2)", "in(v,set(1,-7))", "notin(v,set())",
        "or(0,not(0))", "xor(1,1,1)", "iff(0,eq(v,0))", "imp(0,0)", "eq(if(lt(v,0),4,div(1,0)),4)",
        "or(eq(div(1,0),0),true)", "<function> eq ( v , -7 ) </function>"}) {
    CHECK_MESSAGE(is_true(expression), expression);
    if (expression[0] != '<') CHECK_MESSAGE(!is_true(fmt::format("not({})", expression)), expression);
  }
  for (const std::string_view expression :
       {"ne(v,1,v)", "eq(v,v,1)", "imp(1,0)", "iff(1,0)", "xor(1,1)", "lt(v,v)", "ne(mod(v,0),0)",
        "ne(pow(v,1000000000000),0)", "div(v,0)"}) {
    CHECK_MESSAGE(!is_true(expression), expression);
  }
}

TEST_CASE("XCSP3 variables may borrow domains, differ by cell, or be missing") {
  const Instance instance = parse_instance(
      xcsp("<allDifferent>y[]</allDifferent>",
           "<var id='a'>5 -1..1 5</var><var id='b' as='a'/><array id='y' size='[3]'><domain for='y[0] "
           "y[2]'>7</domain></array>"
           "<array id='z' size='[2]'><domain for='z[1]'>1 2</domain><domain for='others'>3</domain></array>"),
      "in");
  CHECK(instance.names == std::vector<std::string>{"a", "b", "y[0]", "y[2]", "z[0]", "z[1]"});
  CHECK(std::ranges::equal(instance.problem.domain(1), std::array{-1, 0, 1, 5}));
  CHECK(instance.problem.domain(4)[0] == 3);
  CHECK(instance.problem.scope(0).size() == 2);
}

TEST_CASE("what XCSP3 has beyond that is refused by name, and faults have their line") {
  check_faults({{xcsp("\n<circuit>x[][]</circuit>"), 34, "in:5: the constraint <circuit>"},
                {xcsp("<group><element>%0</element><args>x[][]</args></group>"), 34, "<element>"},
                {xcsp("<intension reifiedBy='b'>1</intension>"), 34, "reifiedBy"},
                {xcsp("<intension>card(x[0][0])</intension>"), 34, "'card'"},
                {xcsp("<allDifferent><list>x[0][]</list><list>x[1][]</list></allDifferent>"), 34,
                 "more than one <list>"},
                {xcsp("", "<var id='a' type='symbolic'>red</var>"), 34, "in:2: the variable type 'symbolic'"},
                {xcsp("", "<var id='a'>0..+infinity</var>"), 34, "infinity"},
                {"<instance type='COP'><variables/>\n<objectives/></instance>", 34,
                 "in:2: optimisation (<objectives>)"},
                {"<instance type='WCSP'/>", 34, "'WCSP'"},
                {xcsp("<allDifferent>x[0][0]\n\n y</allDifferent>"), 31, "in:6: 'y' is not declared"},
                {xcsp("<allDifferent>x[0][2]</allDifferent>"), 31, "in:4: the index 2"},
                {xcsp("<allDifferent>x[0][0][0]</allDifferent>"), 31, "too many indices"},
                {xcsp("<intension>lt(x[0][0])</intension>"), 31, "lt cannot take 1"},
                {xcsp("<intension>eq(%0,1)</intension>"), 31, "%0 has no argument"},
                {xcsp("<group><intension>eq(%0,1)</intension>\n<args>1 2</args></group>"), 31,
                 "in:5: expected 1 arguments"},
                {xcsp("<extension><list>x[0][]</list><supports>(0,1)\n(0)</supports></extension>"), 31,
                 "in:5: a tuple has 1"},
                {xcsp("<sum><list>x[0][]</list></sum>"), 31, "needs <condition>"},
                {xcsp("eq(1,1)"), 31, "expected an element"},
                {xcsp("<sum>"), 31, "in:5: this is not well-formed"},
                {xcsp("", "<var id='a'>1</var><var id='a'>2</var>"), 31, "declared twice"},
                {xcsp("", "<var id='a'>1.5</var>"), 31, "a whole number"},
                {xcsp("", "<var id='a'/>"), 31, "a whole number"}});
}

TEST_CASE("XCSP3 files past the limits are refused before they are written out") {
  check_faults(
      {{xcsp("", "<var id='a'>0..2000000000000000000</var>"), 34, "a domain of more than"},
       {xcsp("", "<array id='a' size='[4294967296][4294967296]'>0</array>"), 34,
        "more than 5000000 variables"},
       {xcsp("", "<array id='a' size='[9000]'>0..9000</array>"), 34, "in:2: problems whose variables"},
       {xcsp("<intension>" + repeated("not(", 9000) + "</intension>"), 34, "levels deep"},
       {xcsp(repeated("<block>", 9000) + repeated("</block>", 9000)), 34, "nesting"},
       {xcsp("<allDifferent>1x9000</allDifferent>"), 34, "expands to"},
       {xcsp("<allDifferent>1x9000000000</allDifferent>"), 34, "a list of more than"},
       {xcsp("<sum><list>x[0][]</list><coeffs>2000000000000000000x2</coeffs><condition>(eq,1)</condition></"
             "sum>"),
        34, "in:4: sums that can pass"}});
}

TEST_CASE("whatever a few bytes of XCSP3 can repeat counts towards the limit") {
  // Comparing 4,999 numbers in pairs would leave about 15,000 of the terms that a file may have.
  const auto near_limit = [](const std::string& constraints, const std::string& variables) {
    return Fault{xcsp(constraints + "<allDifferent>1x4999</allDifferent>", variables), 34, "expands to"};
  };
  const std::string plain = "<array id='a' size='[9000]'>0</array>";
  const auto array_of = [](const std::string& domains) {
    return "<array id='a' size='[9000]'>" + domains + "</array>";
  };
  check_faults(
      {near_limit("<allDifferent>a[] a[] a[]</allDifferent>", array_of("<domain for='a[0]'>0</domain>")),
       near_limit("", array_of("<domain for='others others others'>0</domain>")),
       near_limit("", array_of("<domain for='a[]'>0</domain><domain for='others'>0..20000</domain>")),
       near_limit("", plain + "<var id='b' as='a'/><var id='c' as='a'/><var id='d' as='a'/>"),
       near_limit("<allDifferent><matrix>x[][]</matrix><except>0x9000</except></allDifferent>",
                  std::string(kSquare)),
       near_limit("<group><intension>%0" + repeated(" ", 64'000) + "</intension>" +
                      repeated("<args>1</args>", 30) + "</group>",
                  ""),
       {xcsp("", "<array id='" + repeated("a", 101) + "' size='[9]'>0</array>"), 34, "an array's name"}});
}

TEST_CASE("a table of best known values is read by its headings") {
  const std::string_view text = "graph;Group;old;Best cut\r\none;small;5;6\r\n\r\n\"two.txt\";small;7;\r\n";
  CHECK(BestKnown(text, "in").find("folder/one.txt").value == 6);
  CHECK(BestKnown(text, "in").find("two.txt").group == "small");
  CHECK(!BestKnown(text, "in").find("two.txt").value);
  CHECK(BestKnown(text, "in", "old").find("two.txt").value == 7);
  CHECK(BestKnown("a;best\nx,y;8.0\n", "in").find("x,y").value == 8);
  CHECK_THROWS_WITH(BestKnown(text, "in", "new"), "in:1: no column is headed 'new'");
  CHECK_THROWS_WITH(BestKnown("a,best\nx,1\nx,2\n", "in"), "in:3: 'x' has two rows");
  CHECK_THROWS_AS(BestKnown("a,best\nx,1.5\n", "in"), Error);
}

TEST_CASE("every public constraint problem is read" * doctest::skip(test::data_folder().empty())) {
  std::map<Goal, size_t> counts;
  for (const auto& file : list_instances({(test::data_folder() / "csp").string()}))
    ++counts[read_instance(file).goal];
  CHECK(counts ==
        std::map<Goal, size_t>{
            {Goal::sat, 515}, {Goal::maxsat, 7}, {Goal::maxcut, 37}, {Goal::color, 44}, {Goal::csp, 43}});
}

}  // namespace gander::csp
