#include "benchmarks/report/escape.hpp"

#include <doctest/doctest.h>

namespace gander::benchmarks {

TEST_CASE("control characters and broken UTF-8 are spelled out") {
  CHECK(printable("größe 日本") == "größe 日本");
  CHECK(printable("\x1b[2J\n\xC2\x9B") == "\\u001B[2J\\u000A\\u009B");
  CHECK(printable("a\xFF\xE2\x80") == "a\\xFF\\xE2\\x80");
  CHECK(display_width("größe 日本") == 10);
}

TEST_CASE("names stay text in markup, LaTeX and CSV") {
  CHECK(escape_markup("<a b='c'>&\"") == "&lt;a b=&#39;c&#39;&gt;&amp;&quot;");
  CHECK(escape_latex("[\\input{a_b}%&") == "{[}\\textbackslash{}input\\{a\\_b\\}\\%\\&");
  CHECK(escape_csv("a-b") == "a-b");
  CHECK(escape_csv("=1+1") == "'=1+1");
  CHECK(escape_csv(" @a,\"b\"") == "\"' @a,\"\"b\"\"\"");
  CHECK(escape_csv("\t-1") == "\\u0009-1");
}

}  // namespace gander::benchmarks
