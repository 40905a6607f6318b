#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "learning/csp/local/domains.hpp"
#include "learning/csp/local/engine.hpp"

namespace gander::csp {

// Domains with the rules that strike out the choices that no solution of the hard constraints can use.
class Propagation : public Domains {
 public:
  explicit Propagation(const Problem& problem);

  // Applies the rule of one waiting constraint. Returns that constraint if it cannot hold.
  std::optional<uint32_t> revise_next(Turn& turn);

 private:
  bool revise(uint32_t constraint);
  bool revise_clause(uint32_t constraint);
  bool revise_pair(uint32_t constraint, size_t side);
  bool revise_table(uint32_t constraint);
  bool revise_linear(uint32_t constraint);
  bool revise_all_different(uint32_t constraint);
  bool revise_by_trial(uint32_t constraint);
  void clear_supports(std::span<const Variable> scope);
  void support(Variable variable, Choice choice);
  bool keep_supported(std::span<const Variable> scope);

  const Problem& problem_;
  uint64_t work_ = 0;

  std::vector<uint64_t> supports_;  // Laid out like the domains' words.
  Assignment trial_;
  std::vector<std::pair<int64_t, Variable>> takers_;
  std::vector<std::pair<int64_t, int64_t>> ranges_;
  Jagged<Choice> options_;
  std::vector<uint32_t> places_;
};

}  // namespace gander::csp
