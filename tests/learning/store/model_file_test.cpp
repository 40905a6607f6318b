#include <doctest/doctest.h>

#include "learning/csp/policy/policy_file.hpp"
#include "learning/lcl/model.hpp"
#include "learning/ramsey/model.hpp"
#include "tests/support/edited_model.hpp"

namespace gander::learning {

TEST_CASE("the modules' models are refused if a size is no whole number in its range") {
  const auto check = [](const auto& parse, const char* file, const std::string& key, int64_t size) {
    const auto with = [&](const std::string& value) {
      return test::edited_model(file, key + std::to_string(size), key + value);
    };
    CAPTURE(key);
    CHECK_NOTHROW(parse(with(std::to_string(size)), "in"));
    for (const std::string& value :
         {std::to_string(size + (int64_t{1} << 32)), std::to_string(size) + ".5", std::string("1e+300")}) {
      CHECK_THROWS_WITH(parse(with(value), "in"), doctest::Contains("in is damaged"));
    }
  };
  check(csp::parse_policy, "models/csp/rb-gnn.model", R"("width":)", 16);
  check(lcl::Model::parse, "models/lcl/mis-wl.model", R"("width":)", 16);
  check(ramsey::Model::parse, "models/ramsey/gcn-18-4.model", R"("vertices":)", 18);
  check(ramsey::Model::parse, "models/ramsey/gcn-18-4.model", R"("layers":)", 2);
}

}  // namespace gander::learning
