#include <doctest/doctest.h>

#include "tests/pddl/archive.hpp"
#include "tests/support/sandbox.hpp"

namespace gander::cli {
namespace {

struct Track : test::Sandbox {
  Track() {
    write("the domain", test::Archive().domain);
    write("-task", test::Archive().problem);
    run("ln -s \"$(dirname \"$(command -v gander)\")\"/../share/gander/ipc/* .");
    REQUIRE(run("./learn dk 'the domain' -task").exit_code == 0);
  }
};

}  // namespace

TEST_CASE("the IPC entry points write numbered files") {
  const Track track;
  CHECK(track.has("dk.2"));
  CHECK(!track.has("dk"));
  CHECK(track.run("./plan dk.1 'the domain' -task out").exit_code == 0);
  CHECK(!track.has("out"));
  CHECK(track.run("gander validate 'the domain' ./-task out.1").exit_code == 0);

  track.write("dk.1", "The last is the one that counts.");
  const test::Outcome outcome = track.run("./plan dk 'the domain' -task out");
  CHECK(outcome.exit_code == 0);
  CHECK(outcome.err.empty());

  CHECK(track.run("./plan absent 'the domain' -task out").exit_code == 36);
  CHECK(track.run("./plan dk 'the domain' -task").exit_code == 36);
  CHECK(track.run("./learn dk").exit_code == 36);
}

TEST_CASE("an installed program finds its models by name, unless a file has that name") {
  const Track track;
  track.write("prefix/share/gander/models/archive.model", track.read("dk.1"));
  REQUIRE(
      track
          .run(
              "mkdir archive prefix/bin && cp \"$(command -v gander)\" prefix/bin && ln -s prefix/bin/gander")
          .exit_code == 0);
  const std::string plan = "./gander plan 'the domain' ./-task --model ";
  CHECK(track.run(plan + "archive").exit_code == 0);
  const test::Outcome unknown = track.run(plan + "library");
  CHECK(unknown.exit_code == 36);
  CHECK(unknown.err.ends_with("Shipped are: archive\n"));
  CHECK(track.run("rmdir archive && echo no model >archive && " + plan + "archive").exit_code == 31);
}

}  // namespace gander::cli
