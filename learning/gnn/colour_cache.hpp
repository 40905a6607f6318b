#pragma once

#include <boost/unordered/unordered_flat_map.hpp>

#include <memory>
#include <string>
#include <vector>

#include "learning/gnn/relational_network.hpp"
#include "learning/wl/refinement.hpp"

namespace gander::learning {

// A network's score of a graph under edits. An embedding is computed once for each colour, the refinement
// says which colours come and go, and only new ones pass through the network, a round at a time.
//
// The pooled sum is in fixed point, so it cannot drift. A full cache is emptied and refilled from the graph.
class ColourCache {
 public:
  static constexpr size_t kDefaultBytes = size_t{128} << 20;

  // The network and the refinement, which has its WL options, must outlive this. If the colours of the graph
  // itself need more than half of `max_bytes`, the cache may take twice what they need.
  ColourCache(const RelationalNetwork& network, const Refinement& refinement,
              const std::string& device = "cpu", size_t max_bytes = kDefaultBytes);

  // Call these straight after each commit and each probe of the refinement.
  void follow_commit();
  double probed_score();

  double score() const { return score_; }
  size_t bytes() const { return bytes_; }
  // Roughly the tens of nanoseconds spent since it was last asked.
  size_t take_work() { return std::exchange(work_, 0); }

 private:
  using Slot = uint32_t;  // A colour's number among those of its round.
  static constexpr Slot kNoSlot = UINT32_MAX;

  struct Round {
    boost::unordered_flat_map<Colour, Slot, Prehashed> slots;
    std::vector<Colour> colours;  // These three are by slot.
    std::vector<float> offers;
    std::vector<int32_t> contributions;
    std::vector<Slot> slot_of_node;
  };

  void refill();
  bool add_changes(std::vector<int64_t>& sums) const;
  void add(std::vector<int64_t>& sums, const Round& round, Slot slot, int sign) const;
  void learn_probed_colours();
  void make_room_for_nodes(size_t more);
  Slot enter(Colour colour, Node node, uint32_t round, std::span<const Edge> edges, bool is_probe);
  void describe(Node node, uint32_t round, std::span<const Edge> edges, bool is_probe);
  void embed(uint32_t round);
  double read_out(const std::vector<int64_t>& sums);

  const RelationalNetwork& network_;
  const Refinement& refinement_;
  std::unique_ptr<Engine> engine_;
  std::unique_ptr<Engine> host_;  // Gathers from the cache, which stays on the CPU.
  size_t max_bytes_;
  size_t width_;  // Of the pooled sum.

  std::vector<Round> rounds_;
  std::vector<int64_t> sums_;
  double score_ = 0;
  size_t bytes_ = 0;
  size_t byte_limit_ = 0;
  size_t work_ = 0;

  // The new colours of the round at hand.
  Adjacency symbols_;
  Inbox inbox_;

  std::vector<int64_t> probed_sums_;
  std::vector<std::pair<Slot*, Slot>> overwritten_;
  std::vector<Palette::Message> messages_;
  std::vector<uint32_t> message_counts_;  // By sender and label. All zero between uses.
  std::vector<float> pooled_;
};

}  // namespace gander::learning
