#pragma once

#include <string>
#include <vector>

#include "benchmarks/report/scores.hpp"

namespace gander::benchmarks {

// A table as it is shown, before any format's escaping. Its first column holds names.
struct Sheet {
  struct Cell {
    std::string text;
    bool best = false;
  };
  using Row = std::vector<Cell>;

  std::string title;
  Row header;
  std::vector<Row> rows;
  bool ends_with_total = false;
};

// Coverage, quality and agile scores by domain.
std::vector<Sheet> score_sheets(const Summary& summary);

// Those, then how the runs ended, and the ratios between configurations if there are several.
std::vector<Sheet> all_sheets(const Summary& summary);

}  // namespace gander::benchmarks
