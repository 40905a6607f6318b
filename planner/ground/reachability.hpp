#pragma once

#include "planner/state/database.hpp"

namespace gander::planner {

// Makes true every atom that a plan could reach if nothing were ever deleted, and possibly a few more.
// Returns false if the budget ran out first.
bool add_reachable_atoms(Database& database, Budget& budget);

}  // namespace gander::planner
