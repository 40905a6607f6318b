#include "learning/lcl/sight.hpp"

#include <boost/unordered/unordered_flat_map.hpp>

#include <algorithm>
#include <bit>
#include <numeric>

#include "learning/lcl/cells.hpp"
#include "learning/wl/colour.hpp"

namespace gander::learning::lcl {
namespace {

// A neighbour's look above that of the edge to it.
using Glimpse = uint64_t;

Glimpse glimpse_of(Look neighbour, Look edge) {
  return uint64_t{std::bit_cast<uint32_t>(neighbour)} << 32 | std::bit_cast<uint32_t>(edge);
}

class LookNumbers {
 public:
  explicit LookNumbers(std::vector<Look>& looks) : looks_(looks) {}

  uint32_t operator()(uint32_t code) {
    const auto [entry, is_new] = numbers_.try_emplace(code, looks_.size());
    if (is_new) looks_.push_back(std::bit_cast<Look>(code));
    return entry->second;
  }
  uint32_t operator()(Look look) { return (*this)(std::bit_cast<uint32_t>(look)); }

 private:
  std::vector<Look>& looks_;
  boost::unordered_flat_map<uint32_t, uint32_t> numbers_;
};

class Observer {
 public:
  Observer(const Frontier& frontier, const Design& design)
      : frontier_(frontier),
        design_(design),
        vertices_(frontier.members(Site::vertex)),
        links_(frontier.links()),
        degrees_(vertices_.size()) {
    for (const auto [one, other] : links_) {
      ++degrees_[one];
      ++degrees_[other];
    }
  }

  Sight observe() && {
    look_at_vertices();
    look_at_edges();
    if (frontier_.site() == Site::edge && has_scaled_cells_) mark_ties();
    find_outlooks();
    if (!design_.acts(Site::edge)) return std::move(sight_);
    sight_.edges.reserve(links_.size());
    for (size_t edge = 0; edge < links_.size(); ++edge) {
      sight_.edges.push_back(
          {{{sight_.outlook_of[links_[edge].one], edge_numbers_(edge_looks_[edge][0])},
            {sight_.outlook_of[links_[edge].other], edge_numbers_(edge_looks_[edge][1])}}});
    }
    return std::move(sight_);
  }

 private:
  // With scaled cells, only the agents that carry labels have one.
  Look plain_look(const Frontier::Member& member) const {
    const uint16_t level = has_scaled_cells_ ? 0 : uniform_level(member.draw);
    return {level, static_cast<uint8_t>(member.state)};
  }
  bool scales(Site site) const { return has_scaled_cells_ && frontier_.site() == site; }

  void look_at_vertices() {
    const bool is_scaled = scales(Site::vertex);
    vertex_looks_.reserve(vertices_.size());
    for (size_t vertex = 0; vertex < vertices_.size(); ++vertex) {
      Look& look = vertex_looks_.emplace_back(plain_look(vertices_[vertex]));
      if (is_scaled) look.level = ScaledDraw(vertices_[vertex].draw).level_among(degrees_[vertex]);
    }
  }

  void look_at_edges() {
    const bool is_scaled = scales(Site::edge);
    const bool has_palette = design_.problem->palette != nullptr;
    const auto edges = frontier_.members(Site::edge);
    edge_looks_.reserve(edges.size());
    for (size_t edge = 0; edge < edges.size(); ++edge) {
      const auto [one, other] = links_[edge];
      Look look = plain_look(edges[edge]);
      look.clashes = has_palette && frontier_.offer(one) == frontier_.offer(other);
      auto& looks = edge_looks_.emplace_back(std::array{look, look});
      if (!is_scaled) continue;
      const ScaledDraw draw(edges[edge].draw);
      looks[0].level = draw.level_among(degrees_[one] - 1);
      looks[1].level = draw.level_among(degrees_[other] - 1);
    }
  }

  void mark_ties() {
    static_assert(kScaledLevels <= 16);
    struct Levels {
      uint16_t once = 0;
      uint16_t twice = 0;
    };
    std::vector<Levels> seen(vertices_.size());
    for_each_end([&](uint32_t vertex, uint32_t /*neighbour*/, Look& look) {
      seen[vertex].twice |= seen[vertex].once & (1U << look.level);
      seen[vertex].once |= 1U << look.level;
    });
    for_each_end([&](uint32_t vertex, uint32_t /*neighbour*/, Look& look) {
      look.clashes = ((seen[vertex].twice >> look.level) & 1) != 0;
    });
  }

  void find_outlooks() {
    // Each vertex's place moves from the end of its glimpses to their start as they are filled in.
    std::vector<uint32_t> places(vertices_.size());
    std::inclusive_scan(degrees_.begin(), degrees_.end(), places.begin());
    std::vector<Glimpse> all(2 * links_.size());
    for_each_end([&](uint32_t vertex, uint32_t neighbour, Look& look) {
      all[--places[vertex]] = glimpse_of(vertex_looks_[neighbour], look);
    });
    std::vector<Glimpse> glimpses;
    sight_.outlook_of.reserve(vertices_.size());
    for (size_t vertex = 0; vertex < vertices_.size(); ++vertex) {
      glimpses.assign(all.begin() + places[vertex], all.begin() + places[vertex] + degrees_[vertex]);
      add_final_agents(vertices_[vertex].id, glimpses);
      std::ranges::sort(glimpses);
      glimpses.erase(std::unique(glimpses.begin(), glimpses.end()), glimpses.end());
      sight_.outlook_of.push_back(outlook_number(vertex_looks_[vertex], glimpses));
    }
  }

  void add_final_agents(uint32_t vertex, std::vector<Glimpse>& glimpses) const {
    for (Label label = 0; label < final_states_; ++label) {
      if (!frontier_.labelling().is_next_to(vertex, label)) continue;
      const Look look{.state = static_cast<uint8_t>(first_final_state_ + label)};
      glimpses.push_back(frontier_.site() == Site::vertex ? glimpse_of(look, {}) : glimpse_of({}, look));
    }
  }

  uint32_t outlook_number(Look own, const std::vector<Glimpse>& glimpses) {
    // A glimpse holds the edge's look too, so the messages need no label.
    uint64_t messages = 0;
    for (const Glimpse glimpse : glimpses) messages += message_of(colour_of_label(glimpse), 0);
    const Colour colour = refined_colour(colour_of_label(std::bit_cast<uint32_t>(own)), messages);
    const auto [entry, is_new] = outlooks_.try_emplace(colour, sight_.own.size());
    if (!is_new) return entry->second;
    sight_.own.push_back(vertex_numbers_(own));
    for (const Glimpse glimpse : glimpses) {
      sight_.heard.add(vertex_numbers_(static_cast<uint32_t>(glimpse >> 32)));
      sight_.over.push_back(edge_numbers_(static_cast<uint32_t>(glimpse)));
    }
    sight_.heard.end_receiver();
    return entry->second;
  }

  template <class Visit>
  void for_each_end(const Visit& visit) {
    for (size_t edge = 0; edge < links_.size(); ++edge) {
      visit(links_[edge].one, links_[edge].other, edge_looks_[edge][0]);
      visit(links_[edge].other, links_[edge].one, edge_looks_[edge][1]);
    }
  }

  const Frontier& frontier_;
  const Design& design_;
  bool has_scaled_cells_ = design_.has_scaled_cells();
  uint32_t final_states_ = design_.final_states();
  uint32_t first_final_state_ = design_.first_final_state();
  std::span<const Frontier::Member> vertices_;
  std::span<const Frontier::Link> links_;
  std::vector<uint32_t> degrees_;
  std::vector<Look> vertex_looks_;
  std::vector<std::array<Look, 2>> edge_looks_;

  Sight sight_;
  LookNumbers vertex_numbers_{sight_.vertex_looks};
  LookNumbers edge_numbers_{sight_.edge_looks};
  boost::unordered_flat_map<Colour, uint32_t, Prehashed> outlooks_;
};

void append_shifted(std::vector<uint32_t>& numbers, std::span<const uint32_t> more, uint32_t shift) {
  for (const uint32_t number : more) numbers.push_back(number + shift);
}

}  // namespace

void Sight::append(const Sight& next) {
  const uint32_t outlooks = own.size();
  for (auto ends : next.edges) {
    for (EdgeEnd& end : ends)
      end = {end.outlook + outlooks, end.edge_look + static_cast<uint32_t>(edge_looks.size())};
    edges.push_back(ends);
  }
  append_shifted(outlook_of, next.outlook_of, outlooks);
  append_shifted(own, next.own, vertex_looks.size());
  append_shifted(heard.starts, std::span(next.heard.starts).subspan(1), over.size());
  append_shifted(heard.senders, next.heard.senders, vertex_looks.size());
  append_shifted(over, next.over, edge_looks.size());
  vertex_looks.insert(vertex_looks.end(), next.vertex_looks.begin(), next.vertex_looks.end());
  edge_looks.insert(edge_looks.end(), next.edge_looks.begin(), next.edge_looks.end());
}

Sight observe(const Frontier& frontier, const Design& design) {
  return Observer(frontier, design).observe();
}

}  // namespace gander::learning::lcl
