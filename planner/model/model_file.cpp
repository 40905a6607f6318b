#include "planner/model/model_file.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>

#include "base/error.hpp"
#include "base/files.hpp"
#include "learning/gnn/relational_network.hpp"
#include "learning/gnn/stored_weights.hpp"
#include "learning/store/model_file.hpp"

namespace gander::planner {
namespace {

using learning::expect;
using learning::Json;
using learning::Palette;
using learning::whole_number;

constexpr std::string_view kModule = "planner";
constexpr uint32_t kMaxArity = 1 << 16;           // An edge's label is the position of an argument.
constexpr int64_t kMaxWeight = int64_t{1} << 36;  // Sums over any graph that fits in memory stay in range.
constexpr std::array<std::string_view, 4> kStrategies{"climb", "novelty", "greedy", "agenda"};

uint32_t up_to(uint32_t highest, const Json& number, const char* cause) {
  return whole_number(number, 0, highest, cause);
}

Json signature(const pddl::Domain& domain) {
  Json predicates = Json::object();
  for (const pddl::Predicate& predicate : domain.predicates) predicates[predicate.name] = predicate.arity;
  return {{"name", domain.name}, {"predicates", predicates}};
}

class Writer {
 public:
  explicit Writer(const pddl::Domain& domain) : domain_(domain) {}

  Json member(const Member& member) const {
    const HeuristicModel& model = member.heuristic;
    const auto& [graph, wl, places] = model.features;
    Json order = Json::array();
    for (const OrderRule& rule : graph.order_rules) {
      order.push_back({{"earlier", place(rule.earlier)}, {"later", place(rule.later)}});
      if (rule.link) order.back()["link"] = {name(rule.link->predicate), rule.link->from, rule.link->to};
    }
    Json distances = Json::array();
    for (size_t number = 0; number < places.size(); ++number) {
      const auto [per_step, no_route] = model.distance_weights[number];
      distances.push_back({{"goal", place(places[number])}, {"per_step", per_step}, {"no_route", no_route}});
    }
    Json colours = Json::array();
    for (uint32_t number = 0; number < model.vocabulary.palette.size(); ++number) {
      colours.push_back(colour(model.vocabulary, number));
      colours.back()["weight"] = model.colour_weights[number];
    }
    Json result{{"kind", model.network ? "gnn" : "wl"},
                {"strategy", name_of(member.strategy)},
                {"recipe", member.recipe},
                {"typical_cost", model.typical_cost},
                {"graph",
                 {{"static_atoms", graph.static_atoms},
                  {"kinds", graph.kinds},
                  {"goal_order", order},
                  {"supports", graph.supports}}},
                {"wl", {{"rounds", wl.rounds}, {"multiset", wl.multiset}, {"alternate", wl.alternate}}},
                {"distances", distances},
                {"colours", colours}};
    if (model.network) result["network"] = network(*model.network);
    return result;
  }

 private:
  const std::string& name(PredicateId predicate) const { return domain_.predicates[predicate].name; }
  Json place(Place at) const { return {name(at.predicate), at.position}; }

  static Json network(const learning::RelationalNetwork& network) {
    const learning::RelationalNetwork::Shape& shape = network.shape();
    return {{"width", shape.width},
            {"edge_labels", shape.edge_labels},
            {"aggregation", name_of(shape.reduce)},
            {"head", shape.has_head},
            {"weights", weights_to_json(network.parameters())}};
  }

  static Json colour(const Vocabulary& vocabulary, uint32_t number) {
    const Palette::Definition& definition = vocabulary.palette.definition(number);
    if (definition.round > 0) {
      Json messages = Json::array();
      for (const auto& [sender, position, count] : definition.messages)
        messages.push_back({sender, position, count});
      return {{"round", definition.round}, {"own", definition.own}, {"messages", messages}};
    }
    const auto& [predicate, status, kinds, supports] = vocabulary.meanings.at(definition.label);
    Json result{{"predicate", predicate}, {"kinds", kinds}};
    if (status.is_goal) {
      result["goal"] = {
          {"negated", status.is_negated}, {"met", status.is_met}, {"waiting", status.is_waiting}};
      for (const auto& [supporter, positions] : supports)
        result["supports"].push_back({supporter, positions});
    }
    return result;
  }

  const pddl::Domain& domain_;
};

class Reader {
 public:
  explicit Reader(const pddl::Domain& domain) : domain_(domain) {}

  Member member(const Json& json) const {
    expect(json.at("kind") == "wl" || json["kind"] == "gnn", "a member is of an unknown kind");
    const auto strategy = std::ranges::find(kStrategies, json.at("strategy").get<std::string>());
    expect(strategy != kStrategies.end(), "a member has an unknown strategy");
    Member result{{}, static_cast<Strategy>(strategy - kStrategies.begin()), json.at("recipe")};
    HeuristicModel& model = result.heuristic;
    const Json& graph = json.at("graph");
    const Json& wl = json.at("wl");
    model.features = {{graph.at("static_atoms"), graph.at("kinds"), {}, graph.value("supports", false)},
                      {up_to(kMaxRounds, wl.at("rounds"), "it has too many rounds"), wl.at("multiset"),
                       wl.at("alternate")}};
    model.typical_cost = json.at("typical_cost");
    expect(model.typical_cost >= 0.01, "its typical cost is not positive");
    for (const Json& rule : graph.at("goal_order"))
      model.features.graph.order_rules.push_back(order_rule(rule));
    for (const Json& distance : json.at("distances")) {
      model.features.distances.push_back(place(distance.at("goal")));
      model.distance_weights.push_back({weight(distance.at("per_step")), weight(distance.at("no_route"))});
    }
    for (const Json& colour : json.at("colours")) {
      const uint32_t number = model.vocabulary.palette.add(definition(colour, model.vocabulary));
      expect(number == model.colour_weights.size(), "a colour is listed twice");
      model.colour_weights.push_back(weight(colour.at("weight")));
    }
    if (json["kind"] == "gnn") model.network = network(json.at("network"), model);
    return result;
  }

 private:
  static std::shared_ptr<learning::RelationalNetwork> network(const Json& json, const HeuristicModel& model) {
    const char* const impossible = "its network has an impossible shape";
    const size_t width = whole_number(json.at("width"), 1, kMaxWidth, impossible);
    const learning::RelationalNetwork::Shape shape{
        model.features.wl, width, up_to(kMaxArity, json.at("edge_labels"), impossible),
        learning::reduce_named(json.at("aggregation").get<std::string>()), json.at("head")};
    expect(shape.wl.multiset || shape.reduce == learning::Reduce::max, "its network needs multiset colours");
    auto result =
        std::make_shared<learning::RelationalNetwork>(shape, first_colours(model.vocabulary.palette));
    weights_from_json(json.at("weights"), result->parameters());
    return result;
  }

  static int64_t weight(const Json& json) {
    return whole_number(json, -kMaxWeight, kMaxWeight, "a weight is out of range");
  }

  static uint32_t position_in(const Json& json) {
    return up_to(kMaxArity, json, "it names an unknown argument");
  }

  static Support support_in(const Json& json) {
    Support support{json.at(0)};
    for (const Json& position : json.at(1)) support.positions.push_back(position_in(position));
    return support;
  }

  Place place(const Json& json, size_t field = 1) const {
    const auto found =
        std::ranges::find(domain_.predicates, json.at(0).get<std::string>(), &pddl::Predicate::name);
    const uint32_t position = position_in(json.at(field));
    expect(found != domain_.predicates.end() && position < found->arity, "it names an unknown argument");
    return {PredicateId{static_cast<uint32_t>(found - domain_.predicates.begin())}, position};
  }

  OrderRule order_rule(const Json& json) const {
    OrderRule rule{place(json.at("earlier")), place(json.at("later"))};
    if (json.contains("link")) {
      const Place from = place(json["link"], 1);
      rule.link = {from.predicate, from.position, place(json["link"], 2).position};
    }
    return rule;
  }

  static Palette::Definition definition(const Json& json, Vocabulary& vocabulary) {
    if (!json.contains("round")) {
      Meaning meaning{json.at("predicate"), {}, json.at("kinds")};
      if (json.contains("goal")) {
        const Json& goal = json["goal"];
        meaning.status = {true, goal.at("negated"), goal.at("met"), goal.at("waiting")};
        for (const Json& support : json.value("supports", Json::array()))
          meaning.supports.push_back(support_in(support));
      }
      return {.label = vocabulary.meanings.emplace(label_of(meaning), meaning).first->first};
    }
    const auto earlier = [&](const Json& number) -> uint32_t {
      return whole_number(number, 0, static_cast<int64_t>(vocabulary.palette.size()) - 1,
                          "a colour is made of an unknown one");
    };
    const uint32_t round = whole_number(json["round"], 1, kMaxRounds, "a colour has an impossible round");
    Palette::Definition result{.round = round, .own = earlier(json.at("own"))};
    for (const Json& message : json.at("messages")) {
      result.messages.push_back({earlier(message.at(0)), position_in(message.at(1)),
                                 up_to(UINT32_MAX, message.at(2), "a colour has an impossible count")});
    }
    return result;
  }

  const pddl::Domain& domain_;
};

void check_domain(const Json& recorded, const pddl::Domain& domain, std::string_view source) {
  const Json actual = signature(domain);
  for (const auto& [one, other] : {std::pair(&recorded, &actual), std::pair(&actual, &recorded)}) {
    for (const auto& [name, arity] : one->at("predicates").items()) {
      if (other->at("predicates").value(name, Json()) == arity) continue;
      throw Error(
          ExitCode::bad_input,
          fmt::format("{} is a model of another domain, {}: only {} has the predicate {} with {} argument(s)",
                      source, recorded.at("name").dump(), one == &actual ? "this domain" : "that one", name,
                      arity.dump()));
    }
  }
}

}  // namespace

std::string_view name_of(Strategy strategy) {
  return kStrategies[static_cast<size_t>(strategy)];
}

std::string format_model(const Model& model, const pddl::Domain& domain) {
  Json members = Json::array();
  for (const Member& member : model.members) members.push_back(Writer(domain).member(member));
  return learning::seal_model(
      kModule, {{"domain", signature(domain)}, {"training", model.training}, {"members", members}});
}

Model parse_model(std::string_view text, const pddl::Domain& domain, std::string_view source) {
  Model model;
  learning::open_model(text, source, kModule, [&](const Json& content) {
    check_domain(content.at("domain"), domain, source);
    model.training = content.at("training");
    for (const Json& member : content.at("members")) model.members.push_back(Reader(domain).member(member));
    expect(!model.members.empty(), "it has no members");
  });
  return model;
}

Model read_model(const std::filesystem::path& path, const pddl::Domain& domain) {
  return parse_model(read_file(path), domain, path.string());
}

std::shared_ptr<const pddl::Domain> domain_outline(std::string_view text, std::string_view source) {
  auto domain = std::make_shared<pddl::Domain>();
  learning::open_model(text, source, kModule, [&](const Json& content) {
    domain->name = content.at("domain").at("name");
    for (const auto& [name, arity] : content["domain"].at("predicates").items()) {
      domain->predicates.push_back({name, up_to(kMaxArity, arity, "a predicate has an impossible arity")});
    }
  });
  return domain;
}

}  // namespace gander::planner
