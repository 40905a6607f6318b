#include "benchmarks/suite/journal.hpp"

#include <algorithm>

#include "base/hash.hpp"
#include "benchmarks/suite/names.hpp"

namespace gander::benchmarks {

uint64_t run_id(const std::string& configuration, const std::string& domain, const std::string& task) {
  return combine(combine(stable_hash(configuration), stable_hash(domain)), stable_hash(task));
}

Journal::Journal(const std::filesystem::path& folder)
    : results_(folder / kResultsFile), locks_(folder / ".locks") {}

Descriptor Journal::lock_byte(int64_t offset, int command) const {
  Descriptor file = open_for_writing(locks_);
  struct flock range = {.l_type = F_WRLCK, .l_whence = SEEK_SET, .l_start = offset, .l_len = 1};
  if (TEMP_FAILURE_RETRY(fcntl(file.number(), command, &range)) == 0) return file;
  if (errno == EAGAIN || errno == EACCES) return Descriptor();
  fail_with_errno(ExitCode::write_failed, "cannot lock " + locks_.string());
}

Descriptor Journal::claim(uint64_t run) const {
  return lock_byte(static_cast<int64_t>(run >> 2) + 1, F_OFD_SETLK);
}

Descriptor Journal::lock() const {
  return lock_byte(0, F_OFD_SETLKW);
}

void Journal::refresh() {
  const Descriptor held = lock();
  // A network file system shows other hosts' writes only to a file that is opened anew.
  const Descriptor file = open_for_writing(results_);
  lseek(file.number(), static_cast<off_t>(bytes_read_), SEEK_SET);
  std::string text = file.read_rest();
  text.resize(complete_length(text));
  parse_results(text, results_, lines_read_ + 1, [&](Result&& result) {
    finished_.insert(run_id(result.configuration, result.domain, result.task));
  });
  bytes_read_ += text.size();
  lines_read_ += std::ranges::count(text, '\n');
}

void Journal::append(const Result& result) const {
  const auto fail = [&] { fail_with_errno(ExitCode::write_failed, "cannot write " + results_.string()); };
  const Descriptor held = lock();
  const Descriptor file = open_for_writing(results_);

  // The last byte already read shows whether a line break is due.
  const size_t start = bytes_read_ - std::min<size_t>(bytes_read_, 1);
  lseek(file.number(), static_cast<off_t>(start), SEEK_SET);
  const std::string tail = file.read_rest();
  const size_t known = std::min(bytes_read_ - start, tail.size());
  const size_t kept = known + complete_length(std::string_view(tail).substr(known));
  const auto end = static_cast<off_t>(start + kept);
  if (kept < tail.size() && ftruncate(file.number(), end) != 0) fail();

  std::string line = format_result(result);
  if (kept > 0 && tail[kept - 1] != '\n') line.insert(line.begin(), '\n');
  for (size_t done = 0; done < line.size();) {
    const ssize_t count =
        pwrite(file.number(), line.data() + done, line.size() - done, end + static_cast<off_t>(done));
    if (count < 0) fail();
    done += count;
  }
}

}  // namespace gander::benchmarks
