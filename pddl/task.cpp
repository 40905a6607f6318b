#include "pddl/task.hpp"

#include <algorithm>

namespace gander::pddl {

std::vector<ObjectId> objects_of_types(const Task& task, std::span<const TypeId> types) {
  const std::vector<Type>& hierarchy = task.domain->types;
  std::vector<std::vector<TypeId>> subtypes(hierarchy.size());
  for (uint32_t type = 1; type < hierarchy.size(); ++type) {
    subtypes[kObjectType].push_back(TypeId{type});
    for (const TypeId parent : hierarchy[type].parents) subtypes[parent].push_back(TypeId{type});
  }
  std::vector<bool> wanted(hierarchy.size());
  for (std::vector<TypeId> open(types.begin(), types.end()); !open.empty();) {
    const TypeId type = open.back();
    open.pop_back();
    if (wanted[type]) continue;
    wanted[type] = true;
    open.insert(open.end(), subtypes[type].begin(), subtypes[type].end());
  }
  std::vector<ObjectId> objects;
  for (uint32_t object = 0; object < task.objects.size(); ++object) {
    if (std::ranges::any_of(task.objects[object].types, [&](TypeId type) { return wanted[type]; })) {
      objects.push_back(ObjectId{object});
    }
  }
  return objects;
}

}  // namespace gander::pddl
