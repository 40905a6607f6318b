#include "learning/ramsey/q_learning.hpp"

#include <algorithm>
#include <cmath>

namespace gander::ramsey {

Moves QAgent::best_moves(const Board& board, Random& /*random*/) {
  // Symmetric moves differ by rounding alone, which must not make play depend on the processor.
  constexpr float kTolerance = 1e-5F;
  const Moves moves = board.free_edges();
  const std::vector<float> found = values(board, moves);
  const float highest = std::ranges::max(found);
  Moves best;
  for (size_t index = 0; index < moves.size(); ++index) {
    if (found[index] >= highest - kTolerance) best.push_back(moves[index]);
  }
  return best.empty() ? moves : best;  // Weights that overflow give no values.
}

Moves play_itself(QAgent& agent, const Settings& settings, double moves_so_far, Random& random) {
  // Careful seats meet careless ones, so the agent also learns the positions that weak play leads to.
  std::array<double, 2> shares{1, 1};
  if (!settings.follows_paper) shares = {std::pow(random.uniform(), 2), std::pow(random.uniform(), 2)};
  double epsilon = settings.epsilon * std::pow(settings.epsilon_decay, moves_so_far);
  Moves game;
  for (Board board(settings.rules); !board.is_over(); epsilon *= settings.epsilon_decay) {
    const bool explores = random.chance(epsilon * shares[board.mover()]);
    game.push_back(explores ? random.pick(board.free_edges()) : agent.choose(board, random));
    board.play(game.back());
  }
  return game;
}

std::vector<Step> steps_of(const Moves& game, const Settings& settings) {
  std::vector<Board> boards{Board(settings.rules)};
  for (const Move move : game) boards.push_back(boards.back().after(move));
  const size_t reach = settings.follows_paper ? 2 : 1;
  const float draw = settings.follows_paper ? -1 : 0;
  std::vector<Step> steps;
  for (size_t index = 0; index < game.size(); ++index) {
    Step step{boards[index], game[index], 0, 0, boards[std::min(index + reach, game.size())]};
    if (step.next.is_over()) {
      step.reward = !step.next.winner() ? draw : step.next.winner() == step.state.mover() ? 1 : -1;
    } else {
      step.discount = step.next.mover() == step.state.mover() ? settings.discount : -settings.discount;
    }
    steps.push_back(step);
  }
  return steps;
}

}  // namespace gander::ramsey
