#include "planner/state/query.hpp"

#include <algorithm>

#include "planner/state/symmetry.hpp"

namespace gander::planner {

class Query::Runner {
 public:
  Runner(const Query& query, Binding& binding, Budget& budget, Visit visit, const Symmetry* symmetry,
         bool may_stop)
      : query_(query),
        database_(*query.database_),
        binding_(binding),
        budget_(budget),
        visit_(visit),
        symmetry_(symmetry),
        may_stop_(may_stop) {}

  // Returns false to end the join. In the search for a witness, that means that one was found.
  template <bool kWitness>
  bool descend(size_t number) {
    const size_t end = kWitness ? query_.steps_.size() : query_.witness_step_;
    for (; number < end; ++number) {
      const Step& step = query_.steps_[number];
      if (step.kind == Step::Kind::scan) return scan<kWitness>(step, number + 1);
      if (step.kind == Step::Kind::enumerate) return enumerate<kWitness>(step, number + 1);
      if (is_true(step) != step.positive) return true;
    }
    if constexpr (kWitness) {
      return false;
    } else {
      return (end < query_.steps_.size() && descend<true>(end)) || visit_();
    }
  }

  bool matches(const Step& step, const ObjectId* arguments, bool prune) {
    for (const Assignment& assignment : step.assignments) {
      if (!assign(assignment, arguments[assignment.position], prune)) return false;
    }
    for (const uint32_t position : step.checked_positions) {
      if (arguments[position] != value_of(step.atom.terms[position], binding_)) return false;
    }
    return true;
  }

 private:
  template <bool kWitness>
  bool scan(const Step& step, size_t next) {
    const auto rows = database_.lookup(*step.index, BoundTerms{step.atom.terms, binding_});
    const size_t stride = step.atom.terms.size() + 1;
    budget_.spend(1 + rows.size() / 8);
    if (!kWitness && may_stop_ && budget_.exhausted()) return false;
    for (size_t offset = 0; offset < rows.size(); offset += stride) {
      if (matches(step, &rows[offset + 1], !kWitness) && !descend<kWitness>(next)) return false;
    }
    return true;
  }

  template <bool kWitness>
  bool enumerate(const Step& step, size_t next) {
    const Assignment& assignment = step.assignments[0];
    budget_.spend(1 + assignment.range->objects.size() / 2);
    if (!kWitness && may_stop_ && budget_.exhausted()) return false;
    for (const ObjectId object : assignment.range->objects) {
      if (assign(assignment, object, !kWitness) && !descend<kWitness>(next)) return false;
    }
    return true;
  }

  bool assign(const Assignment& assignment, ObjectId object, bool prune) {
    if (assignment.range->contains[object] == 0) return false;
    binding_[assignment.variable] = object;
    if (!prune || symmetry_ == nullptr) return true;
    // An object stands for its class only if all that come before it in the class are taken.
    const auto earlier = std::span(query_.binding_order_).first(assignment.rank);
    const auto is_taken = [&](ObjectId twin) {
      return std::ranges::any_of(earlier, [&](uint32_t variable) { return binding_[variable] == twin; });
    };
    for (ObjectId twin = symmetry_->previous(object); twin != Symmetry::kNone;
         twin = symmetry_->previous(twin)) {
      if (!is_taken(twin)) return is_taken(object);
    }
    return true;
  }

  bool is_true(const Step& step) {
    if (step.kind == Step::Kind::test) return database_.holds(database_.find(step.atom, binding_));
    if (step.kind == Step::Kind::compare) {
      return value_of(step.atom.terms[0], binding_) == value_of(step.atom.terms[1], binding_);
    }
    return std::ranges::any_of(
        step.alternatives, [&](const Query& alternative) { return alternative.holds(binding_, budget_); });
  }

  const Query& query_;
  Database& database_;
  Binding& binding_;
  Budget& budget_;
  Visit visit_;
  const Symmetry* symmetry_;
  bool may_stop_;
};

bool Query::run(Binding& binding, Budget& budget, Visit visit, const Symmetry* symmetry) const {
  return Runner(*this, binding, budget, visit, symmetry, true).descend<false>(0);
}

bool Query::run_from(Tuple seed, Binding& binding, Budget& budget, Visit visit,
                     const Symmetry* symmetry) const {
  Runner runner(*this, binding, budget, visit, symmetry, true);
  budget.spend(1);
  return !runner.matches(seed_, seed.data(), false) || runner.descend<false>(0);
}

void Query::for_each(Binding& binding, Budget& budget, FunctionRef<void()> visit) const {
  const auto go_on = [&] {
    visit();
    return true;
  };
  Runner(*this, binding, budget, go_on, nullptr, false).descend<false>(0);
}

bool Query::holds(Binding& binding, Budget& budget) const {
  const auto unused = [] { return false; };
  budget.spend(1);
  return !Runner(*this, binding, budget, unused, nullptr, false).descend<true>(0);
}

}  // namespace gander::planner
