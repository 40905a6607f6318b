#include <cmath>
#include <utility>

#include "learning/csp/policy/policy.hpp"
#include "learning/gnn/layers.hpp"

// The recurrent network of Tönshoff, Kisin, Lindner and Grohe (IJCAI 2023). Only values keep a state.
namespace gander::csp {
namespace {

using namespace learning;

class Block {
 public:
  Block(Parameters& parameters, const std::string& name, const std::vector<size_t>& widths)
      : layers_(parameters, name, widths, false), norm_(parameters, name + ".norm", widths.back()) {}
  Tensor operator()(const Tensor& x) const { return norm_(layers_(x)); }

 private:
  Perceptron layers_;
  LayerNorm norm_;
};

class NetworkPolicy : public Policy {
 public:
  NetworkPolicy(const PolicyShape& shape, uint64_t seed) : Policy(shape, seed), width_(shape.width) {}

  std::unique_ptr<Actor> make_actor(const EngineOptions& options) const override;

  Tensor first_state(Engine& engine, const ValueGraph& graph) const {
    Adjacency same_symbol;
    for (size_t value = 0; value < graph.value_count(); ++value) same_symbol.add_receiver_of(0);
    return start_(engine, same_symbol);
  }

  Tensor next_state(const Tensor& state, const ValueGraph& graph) const {
    const Reduce reduce = shape().aggregation;
    const Tensor encoded = encode_(join_columns({state, input(*state.engine, graph.chosen(), 1)}));
    // Each node offers two messages, of which an edge carries the one that its label picks.
    const Tensor at_constraints = gather(reshape(offer_(encoded), width_), graph.to_constraints(), reduce);
    const Tensor at_values = gather(reshape(answer_(at_constraints), width_), graph.to_values(), reduce);
    const Tensor informed = encoded + digest_(encoded + at_values);
    const Tensor at_variables = pool_(gather(informed, graph.to_variables(), reduce));
    return update_(informed + gather(at_variables, graph.from_variables()), state);
  }

  Tensor scores(const Tensor& state) const { return output_(output_norm_(state)); }

  Tensor estimates(const Tensor& state, const ValueGraph& graph, std::span<const float> cues) const {
    const Tensor pooled = gather(critic_values_(state, Activation::relu), graph.to_runs(), Reduce::mean);
    return critic_(join_columns({pooled, input(*state.engine, cues, kCriticCues)}));
  }

 private:
  size_t width_;
  Embedding start_{parameters(), "start", 1, width_, std::sqrt(3.0F)};
  Block encode_{parameters(), "encode", {width_ + 1, width_, width_}};
  Block offer_{parameters(), "offer", {width_, 2 * width_}};
  Block answer_{parameters(), "answer", {width_, width_, 2 * width_}};
  Block digest_{parameters(), "digest", {width_, width_, width_}};
  Block pool_{parameters(), "pool", {width_, width_, width_}};
  Gru update_{parameters(), "update", width_, width_};
  LayerNorm output_norm_{parameters(), "output.norm", width_};
  Perceptron output_{parameters(), "output", {width_, width_, 1}, false};
  Dense critic_values_{parameters(), "critic.values", width_, width_};
  Perceptron critic_{parameters(), "critic", {width_ + kCriticCues, width_, 1}};
};

class NetworkActor : public Actor {
 public:
  NetworkActor(const NetworkPolicy& policy, const EngineOptions& options)
      : policy_(&policy), engine_(make_engine(policy.parameters(), options)), trains_(options.trains) {}

  std::vector<float> memory() const override { return state_ ? copy_of(state_) : std::vector<float>(); }

  void start(const ValueGraph& graph, std::span<const float> memory) override {
    scores_.clear();
    estimates_.clear();
    state_ = {};
    if (memory.empty()) return;
    const Tensor known = input(*engine_, memory, policy_->shape().width);
    state_ = join_rows(std::vector(graph.value_count() / known.rows, known));
  }

  std::span<const float> score(const ValueGraph& graph) override {
    state_ = policy_->next_state(state_ ? state_ : policy_->first_state(*engine_, graph), graph);
    if (!trains_) scores_.clear();
    return values_of(scores_.emplace_back(policy_->scores(state_)));
  }

  std::vector<float> estimate(const ValueGraph& graph, std::span<const float> cues) override {
    return copy_of(estimates_.emplace_back(policy_->estimates(state_, graph, cues)));
  }

  void backward(rl::Series of_scores, rl::Series of_estimates, std::span<float> gradient) override {
    std::vector<Slope> slopes;
    slopes.reserve(scores_.size() + estimates_.size());
    for (size_t step = 0; step < scores_.size(); ++step)
      slopes.push_back({scores_[step], std::move(of_scores[step])});
    for (size_t step = 0; step < estimates_.size(); ++step)
      slopes.push_back({estimates_[step], std::move(of_estimates[step])});
    engine_->backward(slopes, gradient.data());
  }

 private:
  const NetworkPolicy* policy_;
  std::unique_ptr<Engine> engine_;
  bool trains_;
  Tensor state_;
  std::vector<Tensor> scores_;
  std::vector<Tensor> estimates_;
};

std::unique_ptr<Actor> NetworkPolicy::make_actor(const EngineOptions& options) const {
  return std::make_unique<NetworkActor>(*this, options);
}

}  // namespace

std::unique_ptr<Policy> make_network_policy(const PolicyShape& shape, uint64_t seed) {
  return std::make_unique<NetworkPolicy>(shape, seed);
}

}  // namespace gander::csp
