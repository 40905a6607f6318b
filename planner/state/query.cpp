#include "planner/state/query.hpp"

#include <algorithm>

#include "planner/state/focus.hpp"
#include "planner/state/symmetry.hpp"

namespace gander::planner {

class Query::Runner {
 public:
  Runner(const Query& query, Binding& binding, Budget& budget, Visit visit, Pruning pruning, bool may_stop)
      : query_(query),
        database_(*query.database_),
        binding_(binding),
        budget_(budget),
        visit_(visit),
        symmetry_(pruning.symmetry),
        focus_(pruning.focus),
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
    if (!kWitness && focus_ != nullptr && Focus::is_wide(rows.size() / stride))
      return scan_in_focus(step, rows.subspan(1), stride, next);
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
    if (!kWitness && focus_ != nullptr && Focus::is_wide(assignment.range->objects.size()))
      return scan_in_focus(step, assignment.range->objects, 1, next);
    for (const ObjectId object : assignment.range->objects) {
      if (assign(assignment, object, !kWitness) && !descend<kWitness>(next)) return false;
    }
    return true;
  }

  // A row of arguments starts at every `stride` objects.
  [[gnu::noinline]] bool scan_in_focus(const Step& step, std::span<const ObjectId> rows, size_t stride,
                                       size_t next) {
    const auto is_within = [&](size_t row) {
      for (const Assignment& assignment : step.assignments) {
        if (!focus_->contains(rows[row * stride + assignment.position])) return false;
      }
      return true;
    };
    return focus_->thin((rows.size() + stride - 1) / stride, is_within, [&](size_t row) {
      if (!matches(step, &rows[row * stride], true)) return Focus::Way::closed;
      return descend<false>(next) ? Focus::Way::taken : Focus::Way::last;
    });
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
  Focus* focus_;
  bool may_stop_;
};

bool Query::run(Binding& binding, Budget& budget, Visit visit, Pruning pruning) const {
  return Runner(*this, binding, budget, visit, pruning, true).descend<false>(0);
}

bool Query::run_from(Tuple seed, Binding& binding, Budget& budget, Visit visit, Pruning pruning) const {
  Runner runner(*this, binding, budget, visit, pruning, true);
  budget.spend(1);
  return !runner.matches(seed_, seed.data(), false) || runner.descend<false>(0);
}

void Query::for_each(Binding& binding, Budget& budget, FunctionRef<void()> visit) const {
  const auto go_on = [&] {
    visit();
    return true;
  };
  Runner(*this, binding, budget, go_on, {}, false).descend<false>(0);
}

bool Query::holds(Binding& binding, Budget& budget) const {
  const auto unused = [] { return false; };
  budget.spend(1);
  return !Runner(*this, binding, budget, unused, {}, false).descend<true>(0);
}

}  // namespace gander::planner
