#pragma once

#include <deque>
#include <string>
#include <vector>

#include "benchmarks/suite/filter.hpp"
#include "benchmarks/suite/result.hpp"

namespace gander::benchmarks {

// The test results of some runs, by task and configuration. Names come in natural order.
class ResultTable {
 public:
  struct Row {
    std::string task;
    std::vector<const Result*> results;  // By configuration. Null where there is no result.
  };
  struct Domain {
    std::string name;
    std::vector<Row> rows;
  };

  // Reads output folders or results files. Where two of them have a task under the same configuration,
  // that name gets each input's as a prefix. `wanted`, unless empty, picks and orders the configurations.
  ResultTable(const std::vector<std::string>& inputs, const FilterOptions& filter,
              const std::vector<std::string>& wanted);
  ResultTable(const ResultTable&) = delete;
  ResultTable& operator=(const ResultTable&) = delete;

  const std::vector<std::string>& configurations() const { return configurations_; }
  const std::vector<Domain>& domains() const { return domains_; }

 private:
  void choose_configurations(const std::vector<std::string>& wanted);
  void arrange();

  std::deque<Result> results_;
  std::vector<std::string> configurations_;
  std::vector<Domain> domains_;
};

}  // namespace gander::benchmarks
