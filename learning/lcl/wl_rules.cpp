#include "learning/lcl/wl_rules.hpp"

#include <algorithm>
#include <array>
#include <vector>

namespace gander::learning::lcl {
namespace {

// Final neighbours send their state. With a palette there is only one, and undecided neighbours that are
// offered another colour take the place of the second.
enum Message : uint8_t { first_final, second_final, lower, tied, higher, other_offer = second_final };

constexpr uint8_t bit(uint32_t message) {
  return 1U << message;
}

// The first row of weights is for the colour of round 0, which all undecided agents share.
constexpr uint32_t kOwnRow = 0;

constexpr uint32_t row_of(uint32_t seen) {
  return 1 + seen;
}

uint8_t compared(uint16_t theirs, uint16_t own) {
  return bit(theirs < own ? lower : theirs == own ? tied : higher);
}

}  // namespace

WlRules::WlRules(Parameters& parameters, const Design& design)
    : problem_(*design.problem), colours_(design.state_count(problem_.site)) {
  parameters.add("undecided", 1, colours_.outputs(), 0);
  for (uint32_t seen = 0; seen < kColours; ++seen) {
    std::string name = seen == 0 ? "sees nothing" : "sees";
    for (uint32_t message = 0; message < kMessages; ++message) {
      if ((seen & bit(message)) != 0) name.append(" ").append(message_name(message));
    }
    parameters.add(name, 1, colours_.outputs(), 0);
  }
}

std::string_view WlRules::message_name(size_t message) const {
  constexpr std::array<std::string_view, kMessages> kNames{"out", "in", "lower", "tied", "higher"};
  if (problem_.palette == nullptr || message > other_offer) return kNames[message];
  return message == other_offer ? "other-offer" : "coloured";
}

std::string_view WlRules::state_name(size_t state) const {
  if (state == 0) return "wait";
  return problem_.palette != nullptr ? "keep the offer" : message_name(state - 1);
}

uint32_t WlRules::choice(const Parameters& parameters, std::span<const Seen> seen) const {
  std::vector<uint32_t> rows;
  for (const Seen at_end : seen) rows.push_back(row_of(at_end));
  rows.push_back(kOwnRow);
  std::vector<float> scores(colours_.outputs());
  colours_.score(rows, parameters.values(), scores);
  return std::ranges::max_element(scores) - scores.begin();
}

class WlRules::Runner final : public Policy {
 public:
  Runner(const WlRules& rules, const Parameters& parameters) : rules_(rules), parameters_(parameters) {}

  void score(const Sight& sight, Scores& scores) override {
    std::vector<float>& own = scores.at(rules_.problem_.site);
    own.resize(find_rows(sight) * rules_.colours_.outputs());
    rules_.colours_.score(rows_, parameters_.values(), own);
  }

  void add_gradient(const Sight& sight, const Scores& slopes, std::span<float> gradient) override {
    find_rows(sight);
    rules_.colours_.add_gradient(rows_, rules_.problem_.site == Site::vertex ? slopes.outlooks : slopes.edges,
                                 gradient);
  }

 private:
  // Returns how many outlooks or edges are scored. Their own colour comes last, so that the sum for an edge
  // does not depend on the order of its ends.
  size_t find_rows(const Sight& sight) {
    rows_.clear();
    const bool on_vertices = rules_.problem_.site == Site::vertex;
    on_vertices ? add_vertex_rows(sight) : add_edge_rows(sight);
    const size_t count = on_vertices ? sight.own.size() : sight.edges.size();
    rows_.insert(rows_.end(), count, kOwnRow);
    return count;
  }

  void add_vertex_rows(const Sight& sight) {
    const bool has_palette = rules_.problem_.palette != nullptr;
    for (size_t outlook = 0; outlook < sight.own.size(); ++outlook) {
      Seen seen = 0;
      for (uint32_t arc = sight.heard.starts[outlook]; arc < sight.heard.starts[outlook + 1]; ++arc) {
        const Look neighbour = sight.vertex_looks[sight.heard.senders[arc]];
        if (neighbour.state > 0) {
          seen |= bit(neighbour.state - 1);
        } else if (has_palette && !sight.edge_looks[sight.over[arc]].clashes) {
          seen |= bit(other_offer);
        } else {
          seen |= compared(neighbour.level, sight.vertex_looks[sight.own[outlook]].level);
        }
      }
      rows_.push_back(row_of(seen));
    }
  }

  void add_edge_rows(const Sight& sight) {
    struct Summary {
      Seen finals = 0;
      uint16_t lowest = UINT16_MAX;
      uint16_t highest = 0;
    };
    std::vector<Summary> summaries(sight.own.size());
    for (size_t outlook = 0; outlook < summaries.size(); ++outlook) {
      Summary& summary = summaries[outlook];
      for (uint32_t arc = sight.heard.starts[outlook]; arc < sight.heard.starts[outlook + 1]; ++arc) {
        const Look edge = sight.edge_looks[sight.over[arc]];
        if (edge.state > 0) {
          summary.finals |= bit(edge.state - 1);
        } else {
          summary = {summary.finals, std::min(summary.lowest, edge.level),
                     std::max(summary.highest, edge.level)};
        }
      }
    }
    for (const size_t end : {0, 1}) {
      for (const auto& ends : sight.edges) {
        const auto [finals, lowest, highest] = summaries[ends[end].outlook];
        const Look own = sight.edge_looks[ends[end].edge_look];
        rows_.push_back(row_of(finals | (lowest < own.level ? bit(lower) : 0) |
                               (own.clashes ? bit(tied) : 0) | (highest > own.level ? bit(higher) : 0)));
      }
    }
  }

  const WlRules& rules_;
  const Parameters& parameters_;
  std::vector<uint32_t> rows_;
};

std::unique_ptr<Policy> WlRules::make_policy(const Parameters& parameters) const {
  return std::make_unique<Runner>(*this, parameters);
}

}  // namespace gander::learning::lcl
