#include <nlohmann/json.hpp>

#include "benchmarks/report/formats.hpp"

namespace gander::benchmarks {
namespace {

using Json = nlohmann::ordered_json;

Json describe(const GeometricMean& mean) {
  return mean.value() ? Json{{"ratio", *mean.value()}, {"tasks", mean.count()}} : Json();
}

Json describe(const DomainScores& line, const std::vector<std::string>& configurations) {
  Json json = {{"tasks", line.tasks}, {"scores", Json::object()}, {"first_against", Json::object()}};
  for (size_t column = 0; column < configurations.size(); ++column) {
    const Score& score = line.scores[column];
    json["scores"][configurations[column]] = {
        {"coverage", score.coverage}, {"quality", score.quality}, {"agile", score.agile}};
    if (column == 0) continue;
    const Comparison& comparison = line.comparisons[column - 1];
    json["first_against"][configurations[column]] = {
        {"both_solve", comparison.both_solve},
        {"speedup", describe(comparison.speedup)},
        {"evaluation_rate", describe(comparison.evaluation_rate)},
        {"cost", describe(comparison.cost)}};
  }
  return json;
}

}  // namespace

Json format_json(const Summary& summary) {
  Json json = {{"configurations", summary.configurations},
               {"total", describe(summary.total, summary.configurations)}};
  for (const DomainScores& line : summary.domains) {
    json["domains"][line.name] = describe(line, summary.configurations);
  }
  for (size_t column = 0; column < summary.configurations.size(); ++column) {
    json["statuses"][summary.configurations[column]] = summary.statuses[column];
  }
  json["notes"] = summary.notes;
  return json;
}

}  // namespace gander::benchmarks
