#include "tests/fuzz/model_mutator.hpp"

#include <boost/crc.hpp>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>

extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t max_size);

namespace gander::fuzz {
namespace {

using Json = nlohmann::json;

// Each step down may be the last, so that a few settings get as much attention as many weights.
Json& random_part(Json& json, Random& random) {
  if (!json.is_structured() || json.empty()) return json;
  Json& part = *std::next(json.begin(), random.below(json.size()));
  return random.chance(0.15) ? part : random_part(part, random);
}

const Json& odd_value(Random& random) {
  static const Json values =
      Json::parse(R"([0, 1, 2, 3, -1, 8, 32, 33, 64, 65, 512, 1024, 65536, 2147483647, 4294967295,
      4294967297, 68719476736, -68719476736, 9223372036854775807, 18446744073709551615, 0.01, 1.5, 1e300, -1e300,
      true, false, null, "", [], {}, [[]], "wl", "gnn", "sum", "mean", "max", "climb", "agenda", "novelty", "greedy",
      "plain", "edges", "cliques", "uniform", "mis", "mvc", "matching", "edge-cover", "color", "at", "road"])");
  return random.pick(values);
}

void change_text(std::string& text, Random& random) {
  // The largest floats, the smallest, zero, and one that is no number.
  constexpr std::array<std::string_view, 6> kFloats{"7f7fffff", "ff7fffff", "5f000000",
                                                    "00000001", "00000000", "7fc00000"};
  if (text.size() % 8 != 0) {
    text[random.below(text.size())] = static_cast<char>(random.between(' ', '~'));
    return;
  }
  const double share = random.uniform();
  const std::string_view digits = random.pick(kFloats);
  for (size_t start = 0; start < text.size(); start += 8) {
    if (random.chance(share)) text.replace(start, 8, digits);
  }
}

void change(Json& model, Random& random) {
  Json& part = random_part(model, random);
  if (random.chance(0.15)) {
    part = odd_value(random);
    return;
  }
  if (random.chance(0.1)) {
    part = Json(random_part(model, random));
  } else if (part.is_boolean()) {
    part = !part.get<bool>();
  } else if (part.is_number_integer() && random.chance(0.7)) {
    part = part.get<uint64_t>() + random.between(-2, 2);
  } else if (part.is_string() && random.chance(0.7)) {
    change_text(part.get_ref<std::string&>(), random);
  } else if (part.is_array() && !part.empty() && random.chance(0.6)) {
    part.insert(part.begin() + random.below(part.size() + 1), Json(random.pick(part)));
  } else if (part.is_structured() && !part.empty()) {
    part.erase(std::next(part.begin(), random.below(part.size())));
  } else {
    part = odd_value(random);
  }
}

std::string mutated(std::string_view text, Random& random) {
  constexpr auto kReplace = Json::error_handler_t::replace;
  Json file = Json::parse(text, nullptr, false);
  if (!file.contains("model") || random.chance(0.05)) return random_model(random);
  Json& model = file["model"];
  do {
    change(model, random);
  } while (random.chance(0.3));
  const std::string body = model.dump(-1, ' ', false, kReplace);
  boost::crc_32_type crc;
  crc.process_bytes(body.data(), body.size());
  file["checksum"] = crc.checksum();
  if (random.chance(0.02)) change(file, random);
  return file.dump(-1, ' ', false, kReplace);
}

}  // namespace
}  // namespace gander::fuzz

extern "C" [[gnu::visibility("default")]] size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size,
                                                                         size_t max_size, unsigned seed) {
  gander::Random random(seed);
  if (random.chance(0.03)) return LLVMFuzzerMutate(data, size, max_size);
  const std::string text = gander::fuzz::mutated({reinterpret_cast<const char*>(data), size}, random);
  if (text.size() > max_size) return size;
  std::ranges::copy(text, data);
  return text.size();
}
