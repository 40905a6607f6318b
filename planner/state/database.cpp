#include "planner/state/database.hpp"

#include <utility>

namespace gander::planner {

Index::Bucket& Index::bucket_for(Tuple arguments) {
  const uint64_t key = key_of(arguments);
  if (key_positions_.size() <= 1) return buckets_[key];
  const auto [entry, is_new] = bucket_of_key_.try_emplace(key, buckets_.size());
  if (is_new) buckets_.emplace_back();
  return buckets_[entry->second];
}

Database::Database(const pddl::Task& task)
    : task_(task),
      atoms_(task.domain->predicates, task.objects.size()),
      relations_(task.domain->predicates.size()),
      function_terms_(task.domain->functions, task.objects.size()) {
  for (uint32_t number = 0; number < task.initial_atoms.size(); ++number) {
    const PredicateId predicate{number};
    const pddl::Tuples& tuples = task.initial_atoms[predicate];
    atoms_.reserve(predicate, tuples.count);
    for (size_t row = 0; row < tuples.count; ++row) atoms_.intern(predicate, tuples[row]);
    relations_[predicate].true_count = atoms_.atoms_of(predicate).size();
  }
  truth_.assign(atoms_.size(), 1);
  for (uint32_t function = 0; function < task.function_values.size(); ++function) {
    for (const auto& [arguments, value] : task.function_values[function]) {
      function_terms_.intern(PredicateId{function}, arguments);
      function_values_.push_back(value);
    }
  }
}

void Database::apply(Flip flip) {
  truth_[flip.atom()] = static_cast<uint8_t>(flip.becomes_true());
  Relation& relation = relations_[atoms_.predicate(flip.atom())];
  if (flip.becomes_true()) {
    ++relation.true_count;
    for (Index* index : relation.built) insert(*index, flip.atom());
  } else {
    --relation.true_count;
    for (Index* index : relation.built) erase(*index, flip.atom());
  }
}

Index& Database::index(PredicateId predicate, const std::vector<uint32_t>& key_positions) {
  auto& indexes = relations_[predicate].indexes;
  for (const auto& index : indexes) {
    if (index->key_positions_ == key_positions) return *index;
  }
  return *indexes.emplace_back(std::make_unique<Index>(predicate, key_positions));
}

void Database::build(Index& index) {
  index.built_ = true;
  if (index.key_positions_.size() <= 1) {
    index.buckets_.resize(index.key_positions_.empty() ? 1 : task_.objects.size());
  }
  index.offset_of_row_.resize(atoms_.atoms_of(index.predicate_).size());
  for (const AtomId atom : atoms_.atoms_of(index.predicate_)) {
    if (holds(atom)) insert(index, atom);
  }
  relations_[index.predicate_].built.push_back(&index);
}

void Database::insert(Index& index, AtomId atom) {
  const Tuple arguments = atoms_.arguments(atom);
  const uint32_t row = atoms_.row(atom);
  Index::Bucket& bucket = index.bucket_for(arguments);
  if (row >= index.offset_of_row_.size()) index.offset_of_row_.resize(2 * row + 1);
  index.offset_of_row_[row] = bucket.size();
  bucket.push_back(ObjectId{row});
  for (const ObjectId object : arguments) bucket.push_back(object);
}

void Database::erase(Index& index, AtomId atom) {
  const Tuple arguments = atoms_.arguments(atom);
  Index::Bucket& bucket = index.bucket_for(arguments);
  const uint32_t gap = index.offset_of_row_[atoms_.row(atom)];
  const size_t last = bucket.size() - arguments.size() - 1;
  index.offset_of_row_[bucket[last]] = gap;
  for (size_t word = 0; word <= arguments.size(); ++word) bucket[gap + word] = bucket[last + word];
  bucket.resize(last);
}

const Range& Database::range(const pddl::Variable& variable) {
  const auto [entry, is_new] = ranges_.try_emplace(variable.types);
  Range& range = entry->second;
  if (is_new) {
    range.objects = pddl::objects_of_types(task_, variable.types);
    range.contains.resize(task_.objects.size());
    for (const ObjectId object : range.objects) range.contains[object] = 1;
  }
  return range;
}

std::optional<Cost> Database::function_cost(const pddl::Action& action, const Binding& binding) const {
  Cost cost = action.constant_cost;
  for (const pddl::FunctionTerm& term : action.cost_functions) {
    const AtomId entry =
        function_terms_.find(static_cast<PredicateId>(term.function), BoundTerms{term.terms, binding});
    if (entry == kNoAtom) return std::nullopt;
    cost += function_values_[entry];
  }
  return cost;
}

const Database::Spread& Database::spread(PredicateId predicate) {
  Relation& relation = relations_[predicate];
  const size_t count = relation.true_count;
  const auto is_close = [&](size_t other) { return other <= 2 * count && count <= 2 * other; };
  if (relation.spread && is_close(relation.spread->count)) return *relation.spread;
  const uint32_t arity = domain().predicates[predicate].arity;
  Spread& spread = relation.spread.emplace(Spread{count, std::vector<uint32_t>(arity)});
  std::vector<uint8_t> seen(arity * task_.objects.size());
  for (const AtomId atom : atoms_.atoms_of(predicate)) {
    if (!holds(atom)) continue;
    const Tuple arguments = atoms_.arguments(atom);
    for (uint32_t position = 0; position < arity; ++position) {
      spread.distinct[position] += 1 - std::exchange(seen[arguments[position] * arity + position], 1);
    }
  }
  return spread;
}

}  // namespace gander::planner
