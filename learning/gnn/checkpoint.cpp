#include "learning/gnn/checkpoint.hpp"

#include <fmt/core.h>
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

// As it reads after a trip through a file, where text is UTF-8.
std::string identity(const Regimen& regimen) {
  const Json text =
      fmt::format("{}, for {} updates or {} s, at the rate {}, with the seed {}", regimen.subject,
                  regimen.updates, regimen.seconds, regimen.rate, regimen.seed);
  return Json::parse(text.dump(-1, ' ', false, Json::error_handler_t::replace));
}

}  // namespace

void write_checkpoint(const std::filesystem::path& path, const Regimen& regimen, const Checkpoint& saved) {
  Json content{{"subject", identity(regimen)}, {"curve", Json::array()}};
  for (const auto& [updates, seconds, loss, rate, validation, is_best] : saved.curve)
    content["curve"].push_back({updates, seconds, loss, rate, validation.error, validation.details, is_best});
  for (const auto& [name, array] : kArrays) content[name] = encode_floats(saved.*array);
  write_file(path, seal_model(kModule, std::move(content)));
}

Checkpoint read_checkpoint(const std::filesystem::path& path, const Regimen& regimen, size_t weights) {
  Checkpoint saved;
  const auto read = [&](const Json& content) {
    if (const std::string found = content.at("subject"); found != identity(regimen)) {
      throw Error(
          ExitCode::bad_usage,
          fmt::format("{} is from an unfinished run with other inputs or options: repeat that run to "
                      "finish it, delete the file, or choose another output\n  That run: {}\n  This run: {}",
                      path.string(), found, identity(regimen)));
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
  };
  try {
    open_model(read_file(path), path.string(), kModule, read);
  } catch (const Error& error) {
    if (error.code() != ExitCode::bad_input) throw;
    throw Error(error.code(), fmt::format("{}\nDelete it to start the training afresh.", error.what()));
  }
  return saved;
}

}  // namespace gander::learning
