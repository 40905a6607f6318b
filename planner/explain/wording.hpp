#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "planner/model/model.hpp"

// Says what a model has learned in the words of its domain. The notation is described in docs/explain.md.
namespace gander::planner {

// As in "unmet goal". Empty for an atom that is no goal.
std::string describe(Status status);

// As in " given (taken _ $1 $2)", where $1 is the goal's first argument. Empty if there are none.
std::string describe(std::span<const Support> supports, const pddl::Domain& domain);

std::string describe(const OrderRule& rule, const pddl::Domain& domain);

// Names the columns of `FeatureCounter`. People count them from 1, and so does "#7" in a name.
class Wording {
 public:
  // All three must outlive this.
  Wording(const pddl::Domain& domain, const FeatureOptions& features, const Vocabulary& vocabulary);

  // Its length is in proportion to the colour's own definition, as deep parts are named by their columns.
  void append_name(std::string& out, uint32_t column) const;
  // Spells out the deep parts too, unless that takes more than a few lines.
  std::string condition(uint32_t column) const;
  // The WL round of a colour, and 0 for a distance.
  uint32_t round(uint32_t column) const;

 private:
  static constexpr uint32_t kNoHole = UINT32_MAX;

  // What a colour's label says.
  struct Words {
    std::string opening;  // Of an atom, as in "met goal (on". Empty for an object.
    std::vector<std::string> kinds;
    std::string closing;
  };

  void append(std::string& out, uint32_t column, int levels) const;
  // `levels` is how many objects, one within another, still have their atoms listed.
  void append_object(std::string& out, uint32_t colour, int levels) const;
  void append_atom(std::string& out, uint32_t colour, uint32_t hole, int levels) const;

  const pddl::Domain& domain_;
  const FeatureOptions& features_;
  const learning::Palette& palette_;
  uint32_t first_colour_;
  std::vector<Words> words_;
  std::vector<uint32_t> words_of_colour_;
};

}  // namespace gander::planner
