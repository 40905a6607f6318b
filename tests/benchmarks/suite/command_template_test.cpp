#include "benchmarks/suite/command_template.hpp"

#include <doctest/doctest.h>

#include "base/error.hpp"

namespace gander::benchmarks {

TEST_CASE("templates split into words as in a shell, and expand nothing") {
  CHECK(split_words(" a  'b c'd \"e \\\" \\n\" f\\ g '' $HOME *;\r\n") ==
        Words{"a", "b cd", "e \" \\n", "f g", "", "$HOME", "*;"});
  CHECK_THROWS_WITH_AS(split_words("a 'b"), doctest::Contains("not closed"), Error);
}

TEST_CASE("a placeholder's value is not read again") {
  const Placeholders values = {{"a", "{b} $(x)"}, {"b", "2"}};
  CHECK(fill("--in={a}/{b}", values) == "--in={b} $(x)/2");
  CHECK(fill("{{a}} {} {\"k\":{b}} {A} {", values) == "{a} {} {\"k\":2} {A} {");
  CHECK_THROWS_WITH_AS(fill("{c}", values), "{c} has no value here; these have: {a} {b}", Error);
}

}  // namespace gander::benchmarks
