#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>
#include <unordered_set>

#include "base/descriptor.hpp"
#include "benchmarks/suite/result.hpp"

namespace gander::benchmarks {

// Names a run in every process and on every host.
uint64_t run_id(const std::string& configuration, const std::string& domain, const std::string& task);

// The results file of an output folder, which any number of processes may share. They agree through locks
// on single bytes of a second file. The kernel frees those when a process dies, so none is ever stale.
class Journal {
 public:
  explicit Journal(const std::filesystem::path& folder);

  // Takes in what has been appended since the last call.
  void refresh();
  bool has(uint64_t run) const { return finished_.contains(run); }

  // The right to do a run, which lasts while the descriptor or a forked copy of it is open.
  // The descriptor is empty if another process holds that right.
  Descriptor claim(uint64_t run) const;

  // Waits for the sole right to the folder's shared files.
  Descriptor lock() const;

  void append(const Result& result) const;

 private:
  Descriptor lock_byte(int64_t offset, int command) const;

  std::filesystem::path results_;
  std::filesystem::path locks_;
  size_t bytes_read_ = 0;
  size_t lines_read_ = 0;
  std::unordered_set<uint64_t> finished_;
};

}  // namespace gander::benchmarks
