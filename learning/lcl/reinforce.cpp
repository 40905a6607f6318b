#include "learning/lcl/reinforce.hpp"

#include <algorithm>
#include <array>

#include "learning/rl/decision.hpp"

namespace gander::learning::lcl {
namespace {

constexpr std::array kSites{Site::vertex, Site::edge};

// The record of one round. Only undecided agents choose, which is what masking the final states comes to.
struct Step {
  size_t first_vertex;  // Where its vertices and edges begin in the sight of the whole episode.
  size_t first_edge;
  std::vector<uint32_t> agents;
  std::vector<Frontier::Link> links;
  std::array<rl::Decision, 2> decisions;  // By site.
};

// The agents that carry no labels get the mean advantage of those that they touch.
std::vector<float> advantages_of_others(const Step& step, Site site, std::span<const float> advantages) {
  std::vector<float> sums(step.decisions[static_cast<size_t>(site)].choices.size());
  std::vector<float> counts(sums.size());
  for (uint32_t edge = 0; edge < step.links.size(); ++edge) {
    for (const uint32_t vertex : {step.links[edge].one, step.links[edge].other}) {
      sums[site == Site::edge ? edge : vertex] += advantages[site == Site::edge ? vertex : edge];
      ++counts[site == Site::edge ? edge : vertex];
    }
  }
  std::ranges::transform(sums, counts, sums.begin(), std::divides());
  return sums;
}

class Episode {
 public:
  Episode(Policy& policy, const Design& design, Random& random)
      : policy_(policy), design_(design), random_(random) {}

  void play_round(Frontier& frontier) {
    const Sight sight = observe(frontier, design_);
    policy_.score(sight, scores_);
    Step& step = steps_.emplace_back(Step{whole_.outlook_of.size(), whole_.edges.size()});
    whole_.append(sight);
    step.links.assign(frontier.links().begin(), frontier.links().end());
    for (const Frontier::Member& agent : frontier.agents()) step.agents.push_back(agent.id);
    for (const Site site : kSites) {
      if (!design_.acts(site)) continue;
      const size_t options = design_.state_count(site);
      std::vector<float> by_vertex;
      if (site == Site::vertex) {
        for (const uint32_t outlook : sight.outlook_of) {
          std::copy_n(&scores_.outlooks[outlook * options], options, std::back_inserter(by_vertex));
        }
      }
      rl::Decision& decision = step.decisions[static_cast<size_t>(site)];
      decision.sample(site == Site::vertex ? by_vertex : scores_.edges,
                      rl::equal_groups(frontier.members(site).size(), options), random_);
      move_to(decision.choices, site, frontier, design_);
    }
  }

  std::vector<uint32_t> last_moves(size_t agents) const {
    std::vector<uint32_t> rounds(agents);
    for (uint32_t round = 0; round < steps_.size(); ++round) {
      for (const uint32_t agent : steps_[round].agents) rounds[agent] = round;
    }
    return rounds;
  }

  void add_gradient(const rl::Series& returns, float entropy, std::span<float> gradient) {
    const float scale = 1 / static_cast<float>(returns[0].size());
    Scores slopes;
    if (design_.acts(Site::vertex))
      slopes.outlooks.resize(whole_.own.size() * design_.state_count(Site::vertex));
    slopes.edges.resize(whole_.edges.size() * design_.state_count(Site::edge));
    for (size_t round = 0; round < steps_.size(); ++round) {
      const Step& step = steps_[round];
      // An agent's baseline is the mean return of the others that are still undecided.
      rl::Series advantages(1);
      for (const uint32_t agent : step.agents) advantages[0].push_back(scale * returns[round][agent]);
      rl::subtract_mean_of_others(advantages, step.agents.size());
      for (const Site site : kSites) {
        if (!design_.acts(site)) continue;
        add_slopes(
            step, site,
            site == design_.problem->site ? advantages[0] : advantages_of_others(step, site, advantages[0]),
            scale * entropy, slopes);
      }
    }
    policy_.add_gradient(whole_, slopes, gradient);
  }

 private:
  void add_slopes(const Step& step, Site site, std::span<const float> advantages, float entropy,
                  Scores& slopes) const {
    const size_t options = design_.state_count(site);
    std::vector<float> own(advantages.size() * options);
    rl::add_reinforce_gradient(step.decisions[static_cast<size_t>(site)],
                               rl::equal_groups(advantages.size(), options), advantages, entropy, own);
    for (size_t member = 0; member < advantages.size(); ++member) {
      const size_t row =
          site == Site::vertex ? whole_.outlook_of[step.first_vertex + member] : step.first_edge + member;
      for (size_t option = 0; option < options; ++option) {
        slopes.at(site)[row * options + option] += own[member * options + option];
      }
    }
  }

  Policy& policy_;
  const Design& design_;
  Random& random_;
  Scores scores_;
  Sight whole_;
  std::vector<Step> steps_;
};

}  // namespace

void Batch::add(const EdgeList& more, Site site) {
  const uint32_t shift = graph.vertex_count;
  for (const WeightedEdge& edge : more.edges) graph.edges.push_back({edge.one + shift, edge.other + shift});
  graph.vertex_count += more.vertex_count;
  agent_starts.push_back(site == Site::vertex ? graph.vertex_count : graph.edges.size());
}

rl::Series rewards_of(const Labelling& labelling, const Batch& batch, std::span<const uint32_t> last_moves) {
  rl::Series paid(std::ranges::max(last_moves) + 1, std::vector<float>(labelling.size()));
  for (size_t graph = 0; graph + 1 < batch.agent_starts.size(); ++graph) {
    const uint32_t first = batch.agent_starts[graph];
    const uint32_t last = batch.agent_starts[graph + 1];
    const auto end = std::max_element(last_moves.begin() + first, last_moves.begin() + last);
    for (uint32_t agent = first; agent < last; ++agent) paid[*end][agent] = labelling.accepts(agent) ? 1 : -1;
  }
  return paid;
}

double add_episode_gradient(Policy& policy, const Design& design, const Batch& batch, uint32_t horizon,
                            const Rewards& rewards, Random& random, std::span<float> gradient) {
  Labelling labelling(*design.problem, batch.graph);
  if (labelling.size() == 0) return 0;
  Episode episode(policy, design, random);
  play(labelling, [&](Frontier& frontier) { episode.play_round(frontier); }, horizon, random);
  const rl::Series paid = rewards_of(labelling, batch, episode.last_moves(labelling.size()));
  episode.add_gradient(rl::discounted_returns(paid, rewards.discount), rewards.entropy, gradient);
  return static_cast<double>(labelling.rejected().size()) / labelling.size();
}

}  // namespace gander::learning::lcl
