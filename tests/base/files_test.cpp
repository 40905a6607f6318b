#include "base/files.hpp"

#include <doctest/doctest.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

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

TEST_CASE("writing follows a link to a file that is not there yet, and keeps a file's permissions") {
  const test::Sandbox sandbox;
  fs::create_symlink("target", sandbox.path("link"));
  write_file(sandbox.path("link"), "old");
  const fs::perms is_private = fs::perms::owner_read | fs::perms::owner_write;
  fs::permissions(sandbox.path("target"), is_private);
  write_file(sandbox.path("link"), "new");
  CHECK(sandbox.read("target") == "new");
  CHECK(fs::status(sandbox.path("target")).permissions() == is_private);
}

TEST_CASE("a write clears away what a killed one has left") {
  const test::Sandbox sandbox;
  const fs::path file = sandbox.write("file", "old");
  if (fork() == 0) {
    const rlimit few_bytes{10, 10};
    setrlimit(RLIMIT_FSIZE, &few_bytes);
    std::signal(SIGXFSZ, _exit);
    write_file(file, std::string(20, 'x'));
    _exit(0);
  }
  wait(nullptr);
  CHECK(sandbox.run("cat .gander-*").out == std::string(10, 'x'));
  CHECK(sandbox.read("file") == "old");
  write_file(file, "new");
  CHECK(sandbox.read("file") == "new");
  CHECK(sandbox.run("ls -A").out == "file\n");
}

TEST_CASE("processes that write one file never mix their texts") {
  const test::Sandbox sandbox;
  const fs::path file = sandbox.write("file", "");
  for (size_t process = 1; process <= 4; ++process) {
    if (fork() != 0) continue;
    for (int count = 0; count < 50; ++count) {
      write_file(file, std::string(10'000 * process, static_cast<char>(process)));
      const std::string text = read_file(file);
      if (text.empty() || text != std::string(size_t{10'000} * text[0], text[0])) _exit(1);
    }
    _exit(0);
  }
  for (int status = 0; wait(&status) > 0;) CHECK(status == 0);
  CHECK(sandbox.run("ls -A").out == "file\n");
}

TEST_CASE("a failed write names its cause") {
  const test::Sandbox sandbox;
  CHECK_THROWS_WITH_AS(write_file("/dev/full", "text"), doctest::Contains("No space"), Error);
  CHECK_THROWS_WITH_AS(check_writable(sandbox.path("absent/file")), doctest::Contains("No such"), Error);
  CHECK_THROWS_WITH_AS(check_writable(sandbox.path()), doctest::Contains("directory"), Error);
}

}  // namespace gander
