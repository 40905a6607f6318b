#include "learning/gnn/checkpoint.hpp"

#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "base/files.hpp"
#include "learning/store/model_file.hpp"

namespace gander::learning {
namespace {

constexpr std::string_view kModule = "checkpoint";
constexpr std::array kArrays{std::pair("weights", &Checkpoint::weights),
                             std::pair("best_weights", &Checkpoint::best_weights),
                             std::pair("mean_gradient", &Checkpoint::mean_gradient),
                             std::pair("mean_square", &Checkpoint::mean_square)};

// JSON has no number that is not finite.
double number(const Json& json) {
  return json.is_null() ? std::numeric_limits<double>::infinity() : json.get<double>();
}

}  // namespace

void write_checkpoint(const std::filesystem::path& path, const std::string& subject,
                      const Checkpoint& saved) {
  Json content{{"subject", subject}, {"curve", Json::array()}};
  for (const auto& [updates, seconds, loss, rate, validation, is_best] : saved.curve)
    content["curve"].push_back({updates, seconds, loss, rate, validation.error, validation.details, is_best});
  for (const auto& [name, array] : kArrays) content[name] = encode_floats(saved.*array);
  write_file(path, seal_model(kModule, std::move(content)));
}

Checkpoint read_checkpoint(const std::filesystem::path& path, const std::string& subject, size_t weights) {
  Checkpoint saved;
  open_model(read_file(path), path.string(), kModule, [&](const Json& content) {
    if (content.at("subject") != subject) {
      throw Error(ExitCode::bad_usage,
                  path.string() +
                      " is from an unfinished run with other inputs or options: repeat "
                      "that run to finish it, delete the file, or choose another output");
    }
    for (const Json& point : content.at("curve")) {
      Validation validation{number(point.at(4))};
      for (const auto& [name, value] : point.at(5).items()) validation.details[name] = number(value);
      saved.curve.push_back(
          {point.at(0), point.at(1), number(point.at(2)), point.at(3), validation, point.at(6)});
    }
    expect(!saved.curve.empty(), "it has no learning curve");
    for (const auto& [name, array] : kArrays) {
      (saved.*array).resize(weights);
      decode_floats(content.at(name), saved.*array);
    }
  });
  return saved;
}

}  // namespace gander::learning
