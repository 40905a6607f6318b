#include "learning/csp/policy/policy_file.hpp"

#include <nlohmann/json.hpp>

#include "base/files.hpp"
#include "learning/gnn/stored_weights.hpp"
#include "learning/gnn/tensor.hpp"

namespace gander::csp {

using namespace learning;

std::string policy_to_text(const Policy& policy, std::string_view options, const CurvePoint& point) {
  const PolicyShape& shape = policy.shape();
  Json content{
      {"kind", shape.kind()},
      {"moves_one_variable", shape.moves_one_variable},
      {"training",
       {{"options", options}, {"updates", point.updates}, {"validation_error", point.validation.error}}},
      {"weights", weights_to_json(policy.parameters())}};
  if (shape.is_network) {
    content["width"] = shape.width;
    content["aggregation"] = name_of(shape.aggregation);
  }
  return seal_model("csp", std::move(content));
}

std::unique_ptr<Policy> parse_policy(std::string_view text, std::string_view source) {
  std::unique_ptr<Policy> policy;
  open_model(text, source, "csp", [&](const Json& content) {
    PolicyShape shape{.is_network = content.at("kind") == "gnn",
                      .moves_one_variable = content.at("moves_one_variable")};
    expect(content.at("kind") == shape.kind(), "its kind of policy is unknown");
    if (shape.is_network) {
      shape.width = whole_number(content.at("width"), 1, kMaxPolicyWidth, "its width is out of range");
      shape.aggregation = reduce_named(content.at("aggregation").get<std::string>());
    }
    policy = make_policy(shape, 0);
    weights_from_json(content.at("weights"), policy->parameters());
  });
  return policy;
}

std::unique_ptr<Policy> read_policy(const std::filesystem::path& path) {
  return parse_policy(read_file(path), path.string());
}

}  // namespace gander::csp
