#pragma once

#include <vector>

#include "planner/model/model.hpp"
#include "planner/training/lesson.hpp"

namespace gander::planner {

// Finds plans for training tasks with all that there is: the classical searches, the model so far, optimal
// search where it is quick, and plan shortening. It is safe to call from several threads.
class Teacher {
 public:
  // The model may have no members yet. It must outlive the teacher.
  Teacher(const Model& model, uint64_t seed, const StopSignal& stop)
      : model_(model), seed_(seed), stop_(stop) {}

  // Gives the lesson a plan or a better one, if it can with about this much work.
  void label(Lesson& lesson, uint64_t work) const;

  // Gives the lesson an optimal plan. Returns false if that takes more work.
  bool label_optimally(Lesson& lesson, uint64_t work) const;

  struct Review {
    std::optional<Lesson> recovery;  // How to go on from the last state that has a way on.
    std::optional<Blunder> blunder;
  };
  // Looks at steps in a solvable task that got a search stuck.
  Review review(const pddl::Task& task, const pddl::Plan& steps, uint64_t work) const;

 private:
  const Model& model_;
  uint64_t seed_;
  const StopSignal& stop_;
};

}  // namespace gander::planner
