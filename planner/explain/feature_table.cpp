#include "planner/explain/feature_table.hpp"

#include <fmt/compile.h>

#include "planner/explain/running_counts.hpp"
#include "planner/explain/wording.hpp"
#include "planner/model/model_file.hpp"
#include "planner/training/feature_counter.hpp"

namespace gander::planner {

size_t FeatureTable::columns() const {
  return FeatureCounter::first_colour_column(features) + vocabulary.palette.size();
}

void FeatureTable::add(const Lesson& lesson, const StopSignal& stop) {
  // A budget that could run out would cut joins short.
  Budget budget;
  LiftedWorld world(*lesson.task, false);
  RunningCounts counts(world, features, vocabulary, !has_fixed_columns, budget);
  Row row{.task = static_cast<uint32_t>(tasks.size()), .cost_left = lesson.plan ? lesson.plan->cost : 0};
  tasks.push_back(lesson.name);
  std::vector<Flip> flips;
  for (; !stop.raised(); ++row.step) {
    counts.append_row(entries, budget);
    row.end = entries.size();
    rows.push_back(row);
    if (!lesson.plan || row.step == lesson.plan->steps.size()) break;
    row.cost_left -= world.try_step(lesson.plan->steps[row.step], flips, budget).value();
    world.apply(flips);
  }
  unknown_colours += counts.unknown();
}

std::string format_libsvm(const FeatureTable& table) {
  constexpr size_t kMaxFieldBytes = 24;
  std::string text;
  text.reserve(10 * table.entries.size());
  std::vector<char> line;
  size_t next = 0;
  for (const FeatureTable::Row& row : table.rows) {
    line.resize(std::max(line.size(), kMaxFieldBytes * (row.end - next + 1)));
    char* end = fmt::format_to(line.data(), FMT_COMPILE("{}"), row.cost_left);
    for (; next < row.end; ++next)
      end = fmt::format_to(end, FMT_COMPILE(" {}:{}"), table.entries[next].column + 1,
                           table.entries[next].value);
    *end++ = '\n';
    text.append(line.data(), end);
  }
  return text;
}

std::string format_names(const FeatureTable& table) {
  const Wording wording(*table.domain, table.features, table.vocabulary);
  // Growing would cost more than the wording does, while room that is never touched costs nothing.
  constexpr size_t kAmpleBytesPerPart = 64;
  size_t parts = table.columns();
  for (uint32_t colour = 0; colour < table.vocabulary.palette.size(); ++colour)
    parts += table.vocabulary.palette.definition(colour).messages.size();
  std::string text;
  text.reserve(kAmpleBytesPerPart * parts);
  for (uint32_t column = 0; column < table.columns(); ++column) {
    text.append(std::to_string(wording.round(column))).append(": ");
    wording.append_name(text, column);
    text += '\n';
  }
  return text;
}

std::string format_columns(const FeatureTable& table) {
  Model model;
  Member& member = model.members.emplace_back();
  member.recipe = "the columns of a feature table, and no weights";
  member.heuristic = {.features = table.features, .vocabulary = table.vocabulary};
  member.heuristic.colour_weights.resize(table.vocabulary.palette.size());
  member.heuristic.distance_weights.resize(table.features.distances.size());
  return format_model(model, *table.domain);
}

}  // namespace gander::planner
