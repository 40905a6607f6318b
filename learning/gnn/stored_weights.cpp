#include "learning/gnn/stored_weights.hpp"

#include <nlohmann/json.hpp>

namespace gander::learning {

Json weights_to_json(const Parameters& parameters) {
  Json result = Json::object();
  for (const auto& [name, place] : parameters.named()) {
    if (result.contains(name)) throw std::logic_error("two parameters are named " + name);
    result[name] = {
        {"shape", {place.rows, place.columns}},
        {"values", encode_floats(std::span(parameters.values()).subspan(place.offset, place.size()))}};
  }
  return result;
}

void weights_from_json(const Json& json, Parameters& parameters) {
  expect(json.size() == parameters.named().size(), "its weights are not those of its network");
  for (const auto& [name, place] : parameters.named()) {
    expect(json.at(name).at("shape") == Json{place.rows, place.columns}, "a matrix has the wrong shape");
    decode_floats(json[name].at("values"), {parameters.edit() + place.offset, place.size()});
  }
}

}  // namespace gander::learning
