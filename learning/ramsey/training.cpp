#include "learning/ramsey/training.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/error.hpp"
#include "learning/ramsey/examination.hpp"
#include "learning/ramsey/network_learner.hpp"

namespace gander::ramsey {
namespace {

using learning::Turn;

// Sums over games of self-play.
struct GameSums {
  double games = 0;
  double first_wins = 0;
  double second_wins = 0;
  double moves = 0;
  double seconds = 0;

  void add(const GameSums& more) {
    games += more.games;
    first_wins += more.first_wins;
    second_wins += more.second_wins;
    moves += more.moves;
    seconds += more.seconds;
  }
};

// One thread of the training.
class SelfPlayer {
 public:
  SelfPlayer(Model& model, const std::string& device) : model_(model) {
    if (model.table) {
      agent_ = model.table->make_agent();
    } else {
      agent_ = make_network_agent(*model.network, model.parameters, model.settings, model.settings.rules);
      learner_ = std::make_unique<NetworkLearner>(model, device);
    }
  }

  double play_and_learn(const Turn& turn) {
    // By the mean length of a game, so that a resumed run does not explore afresh.
    const double moves_so_far = static_cast<double>(turn.update) * all_.moves / std::max(1.0, all_.games);
    const Clock::time_point start = Clock::now();
    const Moves game = play_itself(*agent_, model_.settings, moves_so_far, turn.random);
    const double seconds = seconds_since(start);
    Board end(model_.settings.rules);
    for (const Move move : game) end.play(move);
    const GameSums entry{1, end.winner() == first ? 1.0 : 0.0, end.winner() == second ? 1.0 : 0.0,
                         static_cast<double>(game.size()), seconds};
    all_.add(entry);
    recent_.add(entry);
    return learner_ ? learner_->learn(game, turn) : model_.table->learn(game);
  }

  GameSums take_recent() { return std::exchange(recent_, {}); }
  size_t bytes() const { return learner_ ? learner_->bytes() : model_.table->bytes(); }

 private:
  Model& model_;
  std::unique_ptr<QAgent> agent_;
  std::unique_ptr<NetworkLearner> learner_;
  GameSums all_;
  GameSums recent_;
};

void check_board(const Settings& settings) {
  const uint32_t most = countable_vertices(settings.rules);
  if (!settings.counts_cliques() || most == settings.rules.vertices) return;
  throw Error(
      ExitCode::unsupported,
      fmt::format("{} has too many cliques to count. Train on up to {} vertices, and the model will also "
                  "play larger boards, or use --features edges",
                  settings.rules.name(), most));
}

}  // namespace

double train(TrainingJob job) {
  check_board(job.settings);
  learning::Regimen& regimen = job.regimen;
  regimen.subject = fmt::format("ramsey {}", describe(job.settings));
  if (job.settings.is_table()) {
    // A table is no part of the parameters, which are all that threads share and that checkpoints hold.
    regimen.threads = 1;
    regimen.checkpoint.clear();
  }
  Model model(job.settings, regimen.seed);
  std::vector<SelfPlayer> players;
  players.reserve(regimen.threads);
  for (size_t thread = 0; thread < regimen.threads; ++thread) players.emplace_back(model, job.device);

  learning::Course course;
  course.descend = [&](const Turn& turn) { return players[turn.thread].play_and_learn(turn); };
  course.validate = [&] {
    learning::Validation result = examine(model, regimen.seed);
    GameSums recent;
    size_t bytes = model.parameters.values().size() * sizeof(float);
    for (SelfPlayer& player : players) {
      recent.add(player.take_recent());
      bytes += player.bytes();
    }
    const double games = std::max(1.0, recent.games);
    result.details.insert({{"self_play_first_wins", recent.first_wins / games},
                           {"self_play_second_wins", recent.second_wins / games},
                           {"moves_per_game", recent.moves / games},
                           {"microseconds_per_move", 1e6 * recent.seconds / std::max(1.0, recent.moves)},
                           {"memory_kb", static_cast<double>(bytes) / 1024}});
    if (model.table) result.details["entries"] = static_cast<double>(model.table->size());
    return result;
  };
  double lowest = INFINITY;
  course.on_best = [&](const learning::CurvePoint& point) {
    lowest = point.validation.error;
    if (job.save) job.save(model.to_text(regimen, point.updates));
  };
  learning::train(model.parameters, regimen, course);
  return lowest;
}

}  // namespace gander::ramsey
