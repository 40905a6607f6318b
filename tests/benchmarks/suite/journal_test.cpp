#include "benchmarks/suite/journal.hpp"

#include <doctest/doctest.h>

#include "tests/support/sandbox.hpp"

namespace gander::benchmarks {
namespace {

// A line as the first release wrote it. Every later one must read it.
constexpr std::string_view kFormatOne =
    R"({"format":1,"configuration":"c","domain":"d","task":"easy/p1","status":"solved","wall_seconds":0.25,)"
    R"("time_limit":10.0,"cpu_seconds":0.2,"peak_memory_kb":900,"exit_code":0,"cost":14.0,"length":12,)"
    R"("reference_cost":11.0,"expanded":21,"evaluated":22,"search_seconds":0.1,"host":"h"})"
    "\n";

std::string rewrite(std::string_view text) {
  std::string written;
  parse_results(text, "file", 1, [&](Result&& result) { written += format_result(result); });
  return written;
}

}  // namespace

TEST_CASE("format 1 is read and written unchanged") {
  CHECK(rewrite(kFormatOne) == kFormatOne);
  CHECK(rewrite("\r\n{\"later\":[1]," + std::string(kFormatOne.substr(1, kFormatOne.size() - 2)) +
                "\r\n\n") == kFormatOne);
}

TEST_CASE("a damaged or newer line is refused with its number") {
  CHECK_THROWS_WITH_AS(rewrite("\nnonsense\n"), "file:2: this line is not a JSON object", Error);
  CHECK_THROWS_WITH_AS(rewrite("{\"format\":2}"), doctest::Contains("newer release"), Error);
  CHECK_THROWS_WITH_AS(rewrite("{\"format\":1}"), "file:1: \"configuration\" is missing", Error);
  std::string negative(kFormatOne);
  negative.insert(negative.find("0.25"), 1, '-');
  CHECK_THROWS_WITH_AS(rewrite(negative), doctest::Contains("\"wall_seconds\" must be a number"), Error);
}

TEST_CASE("appending repairs a file that was cut anywhere") {
  const test::Sandbox sandbox;
  const Result next{.configuration = "c", .domain = "d", .task = "next", .status = "error"};
  for (size_t length = 0; length <= kFormatOne.size(); ++length) {
    sandbox.write(kResultsFile, kFormatOne.substr(0, length));
    Journal journal(sandbox.path());
    journal.refresh();
    journal.append(next);
    journal.refresh();
    const bool whole = length + 1 >= kFormatOne.size();
    CHECK(journal.has(run_id("c", "d", "easy/p1")) == whole);
    CHECK(journal.has(run_id("c", "d", "next")));
    CHECK(sandbox.read(kResultsFile) == std::string(whole ? kFormatOne : "") + format_result(next));
  }
}

TEST_CASE("a run has one claim at a time") {
  const test::Sandbox sandbox;
  const Journal journal(sandbox.path());
  Descriptor claim = journal.claim(run_id("c", "d", "1"));
  CHECK(claim);
  CHECK(!journal.claim(run_id("c", "d", "1")));
  CHECK(journal.claim(run_id("c", "d", "2")));
  claim.close();
  CHECK(journal.claim(run_id("c", "d", "1")));
}

}  // namespace gander::benchmarks
