#include "learning/gnn/parameters.hpp"

#include "base/error.hpp"
#include "base/random.hpp"

namespace gander::learning {

Parameter Parameters::add(std::string name, size_t rows, size_t columns, float spread, float centre) {
  constexpr size_t kMaxWeights = size_t{1} << 24;  // A checkpoint of them still fits in a file that we read.
  if (rows > kMaxWeights || columns > kMaxWeights || values_.size() + rows * columns > kMaxWeights)
    throw Error(ExitCode::unsupported,
                "a model may have at most " + std::to_string(kMaxWeights) + " weights");
  const Parameter place{values_.size(), rows, columns};
  Random random(combine(seed_, named_.size()));
  for (size_t index = 0; index < place.size(); ++index)
    values_.push_back(centre + spread * static_cast<float>(2 * random.uniform() - 1));
  named_.push_back({std::move(name), place});
  return place;
}

}  // namespace gander::learning
