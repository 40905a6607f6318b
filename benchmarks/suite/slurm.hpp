#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <vector>

#include "benchmarks/suite/experiment.hpp"

namespace gander::benchmarks {

struct SlurmOptions {
  Words sbatch_arguments;    // They come after ours, and so override them.
  size_t array_size = 1000;  // Slurm's default limit. Beyond it, an element does several runs in turn.
  size_t jobs = 0;           // How many elements may run at a time. 0 leaves that to the cluster.
};

struct Submission {
  size_t total = 0;
  size_t unfinished = 0;
  std::vector<std::string> jobs;  // The ids of the job arrays.
  bool already_queued = false;    // The jobs are from an earlier call, and nothing was submitted.
};

// Submits the unfinished runs as a job array for training, and one for testing that waits for it.
Submission submit_to_slurm(const Experiment& experiment, const SlurmOptions& options);

// What one element of such an array does. `batch` is the file that the submission wrote.
void run_slurm_element(const std::filesystem::path& batch, size_t index);

}  // namespace gander::benchmarks
