#include "learning/ramsey/training.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/error.hpp"
#include "base/files.hpp"
#include "learning/ramsey/exact.hpp"
#include "learning/ramsey/match.hpp"
#include "learning/ramsey/model.hpp"
#include "learning/ramsey/search.hpp"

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

// One thread's replay memory and target network.
class NetworkLearner {
 public:
  NetworkLearner(const Model& model, const std::string& device)
      : model_(model),
        settings_(model.settings),
        replay_(settings_.replay),
        target_weights_(model.parameters),
        trainer_(make_engine(model.parameters, {.device = device, .trains = true})),
        online_(make_engine(model.parameters)),
        target_(make_engine(target_weights_)),
        batch_(settings_, settings_.rules),
        next_(settings_, settings_.rules) {}

  size_t bytes() const {
    return replay_.size() * sizeof(Step) + target_weights_.values().size() * sizeof(float);
  }

  double learn(const Moves& game, const Turn& turn) {
    if (replay_.size() == 0 || turn.update % settings_.target_every == 0)
      std::ranges::copy(model_.parameters.values(), target_weights_.edit());
    for (const Step& step : steps_of(game, settings_)) replay_.add(step);
    std::vector<float> errors;
    batch_.clear();
    for (int64_t drawn = 0; drawn < settings_.batch; ++drawn) {
      const Step& step = replay_.sample(turn.random);
      batch_.add(step.state, {&step.action, 1});
      errors.push_back(-target_of(step));
    }
    const learning::Tensor output = (*model_.network)(*trainer_, batch_);
    const std::span<const float> values = values_of(output);
    const auto count = static_cast<float>(errors.size());
    double loss = 0;
    for (size_t row = 0; row < errors.size(); ++row) {
      const float error = errors[row] + values[row];
      loss += error * error / count;
      errors[row] = 2 * error / count;
    }
    trainer_->backward({{output, std::move(errors)}}, turn.gradient.data());
    return loss;
  }

 private:
  float target_of(const Step& step) {
    if (step.next.is_over()) return step.reward;
    next_.clear();
    next_.add(step.next, step.next.free_edges());
    std::vector<float> choosing;
    if (!settings_.follows_paper) choosing = model_.network->values(*online_, next_);
    // No game is worth more than its one reward.
    return std::clamp(learning::rl::q_target(step, model_.network->values(*target_, next_), choosing), -1.0F,
                      1.0F);
  }

  const Model& model_;
  const Settings& settings_;
  learning::rl::Replay<Step> replay_;
  learning::Parameters target_weights_;
  std::unique_ptr<learning::Engine> trainer_;
  std::unique_ptr<learning::Engine> online_;
  std::unique_ptr<learning::Engine> target_;
  Positions batch_;
  Positions next_;
};

class Worker {
 public:
  Worker(Model& model, const std::string& device) : model_(model) {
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

// Decides which weights are kept, and teaches nothing. Good agents soon beat `random` every time, so it also
// has them play the bare clique heuristic and, where that is cheap, every sequence of replies.
class Examiner {
 public:
  Examiner(const Model& model, uint64_t seed) : rules_(model.settings.rules) {
    constexpr uint32_t kMaxCheckedVertices = 6;
    constexpr int64_t kEdgesInAllGames = 15'000;
    agent_ = [&model](Rules rules) { return model.make_agent(rules); };
    options_.games = std::min<int64_t>(500, kEdgesInAllGames / rules_.edges());
    options_.seed = static_cast<int64_t>(combine(seed, 1));
    checks_all_games_ =
        rules_.vertices <= kMaxCheckedVertices && ExactSolver(rules_).solve(Board(rules_)).winner == first;
  }

  learning::Validation examine() const {
    learning::Validation result;
    spar("random", [](Rules) { return make_random_agent(); }, options_, 1, result);
    if (countable_vertices(rules_) == rules_.vertices) {
      MatchOptions varied = options_;
      varied.opening = 2;
      varied.games /= 2;
      spar("heuristic", [](Rules rules) { return make_minimax(rules, {.depth = 0}); }, varied, 0.25, result);
    }
    if (checks_all_games_) {
      const bool holds = check_all_games(rules_, *agent_(rules_), first, false, 0).holds();
      result.details["always_wins_first"] = holds ? 1 : 0;
      result.error += holds ? 0 : 0.1;
    }
    return result;
  }

 private:
  void spar(const std::string& name, const AgentMaker& opponent, const MatchOptions& options, double weight,
            learning::Validation& result) const {
    const Records records = play_match(rules_, agent_, opponent, options).agent;
    for (const Player seat : {first, second}) {
      const Tally tally = records[seat].total();
      result.details[fmt::format("beats_{}_{}", name, seat_name(seat))] = tally.win_rate();
      result.error += weight * static_cast<double>(2 * tally.losses + tally.draws) / 4.0 / tally.games();
    }
  }

  Rules rules_;
  AgentMaker agent_;
  MatchOptions options_;
  bool checks_all_games_ = false;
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

// Moves each hyperparameter at random, by up to the whole of its range if `reach` is 1.
void vary(TrainingJob& job, double reach, Random& random) {
  const auto scaled = [&](double value, double low, double high) {
    const double moved =
        std::clamp(value * std::pow(high / low, reach * (random.uniform() - 0.5)), low, high);
    const double unit = std::pow(10, std::floor(std::log10(moved)) - 1);
    return std::round(moved / unit) * unit;  // Two digits can be typed again.
  };
  Settings& settings = job.settings;
  settings.discount = std::round(1000 * (1 - scaled(1 - settings.discount, 0.02, 0.7))) / 1000;
  settings.epsilon = scaled(settings.epsilon, 0.1, 1);
  if (settings.is_table()) {
    settings.alpha = scaled(settings.alpha, 0.1, 1);
  } else {
    job.regimen.rate = scaled(job.regimen.rate, 3e-4, 2e-2);
    settings.width = 16 * std::lround(scaled(static_cast<double>(settings.width), 16, 128) / 16);
    settings.target_every = std::lround(scaled(static_cast<double>(settings.target_every), 10, 500));
  }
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
  std::vector<Worker> workers;
  workers.reserve(regimen.threads);
  for (size_t thread = 0; thread < regimen.threads; ++thread) workers.emplace_back(model, job.device);
  const Examiner examiner(model, regimen.seed);

  learning::Course course;
  course.descend = [&](const Turn& turn) { return workers[turn.thread].play_and_learn(turn); };
  course.validate = [&] {
    learning::Validation result = examiner.examine();
    GameSums recent;
    size_t bytes = model.parameters.values().size() * sizeof(float);
    for (Worker& worker : workers) {
      recent.add(worker.take_recent());
      bytes += worker.bytes();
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
    if (!job.output.empty()) write_file(job.output, model.to_text(regimen, point.updates));
  };
  learning::train(model.parameters, regimen, course);
  return lowest;
}

// A random search that narrows around the best trial so far.
TrainingJob tune(TrainingJob job, int64_t trials,
                 const std::function<void(const TrainingJob& trial, double error)>& report) {
  const Clock::time_point start = Clock::now();
  learning::Regimen& regimen = job.regimen;
  const uint64_t updates_each = regimen.updates / (2 * trials);
  if (regimen.updates > 0 && updates_each == 0) {
    throw Error(ExitCode::bad_usage,
                fmt::format("a search of {} trials needs at least {} updates", trials, 2 * trials));
  }
  // A run that goes on from a checkpoint would search again, and might not choose the same.
  regimen.checkpoint.clear();
  TrainingJob best{job.settings, regimen, job.device};
  best.regimen.updates = updates_each;
  best.regimen.seconds /= static_cast<double>(2 * trials);
  best.regimen.validate_every = UINT64_MAX;
  best.regimen.on_point = nullptr;

  Random random(combine(regimen.seed, 2));
  double lowest = INFINITY;
  for (int64_t number = 0; number < trials; ++number) {
    if (regimen.seconds > 0 && seconds_since(start) > regimen.seconds / 2) break;
    TrainingJob trial = best;
    if (number > 0) vary(trial, 1 - 0.7 * static_cast<double>(number) / static_cast<double>(trials), random);
    const double error = train(trial);
    report(trial, error);
    if (error < lowest) {
      lowest = error;
      best = trial;
    }
  }
  job.settings = best.settings;
  regimen.rate = best.regimen.rate;
  regimen.updates -= updates_each * trials;
  if (regimen.seconds > 0)
    regimen.seconds = std::max(regimen.seconds - seconds_since(start), regimen.seconds / 10);
  return job;
}

std::string describe_hyperparameters(const TrainingJob& job) {
  const Settings& settings = job.settings;
  const std::string shared =
      fmt::format("--discount {:g} --epsilon {:g}", settings.discount, settings.epsilon);
  if (settings.is_table()) return fmt::format("{} --alpha {:g}", shared, settings.alpha);
  return fmt::format("{} --rate {:g} --width {} --target-every {}", shared, job.regimen.rate, settings.width,
                     settings.target_every);
}

}  // namespace gander::ramsey
