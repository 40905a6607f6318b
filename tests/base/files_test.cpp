#include "base/files.hpp"

#include <doctest/doctest.h>

#include "base/error.hpp"
#include "tests/support/sandbox.hpp"

namespace gander {

namespace fs = std::filesystem;

TEST_CASE("a byte order mark is not part of a file's text") {
  const test::Sandbox sandbox;
  CHECK(read_file(sandbox.write("a", "\xEF\xBB\xBF(define)")) == "(define)");
}

TEST_CASE("a file past the size limit is refused") {
  const test::Sandbox sandbox;
  fs::resize_file(sandbox.write("huge", ""), kMaxFileBytes + 1);
  CHECK_THROWS_WITH_AS(read_file(sandbox.path("huge")), doctest::Contains("1 GiB"), Error);
}

TEST_CASE("writing replaces the target of a link and leaves nothing else") {
  const test::Sandbox sandbox;
  fs::create_symlink(sandbox.write("target", "old"), sandbox.path("link"));
  write_file(sandbox.path("link"), "new");
  CHECK(sandbox.read("target") == "new");
  CHECK(fs::is_symlink(sandbox.path("link")));
  CHECK(sandbox.run("ls -A").out == "link\ntarget\n");
}

TEST_CASE("a failed write names its cause") {
  const test::Sandbox sandbox;
  CHECK_THROWS_WITH_AS(write_file("/dev/full", "text"), doctest::Contains("No space"), Error);
  CHECK_THROWS_WITH_AS(check_writable(sandbox.path("absent/file")), doctest::Contains("No such"), Error);
  CHECK_THROWS_WITH_AS(check_writable(sandbox.path()), doctest::Contains("directory"), Error);
}

}  // namespace gander
