#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace gander::learning {

// Where one matrix of weights lies, row by row, among all the values.
struct Parameter {
  size_t offset = 0;
  size_t rows = 0;
  size_t columns = 0;

  size_t size() const { return rows * columns; }
};

// All the weights of a model, in one array. A gradient is an array of the same shape.
class Parameters {
 public:
  struct Named {
    std::string name;
    Parameter place;
  };

  // The seed draws the first values.
  explicit Parameters(uint64_t seed = 0) : seed_(seed) {}

  // The values start uniform within `spread` of `centre`. Add all parameters before making an engine.
  Parameter add(std::string name, size_t rows, size_t columns, float spread, float centre = 0);

  const std::vector<Named>& named() const { return named_; }
  const std::vector<float>& values() const { return values_; }
  // Engines that keep a copy on a GPU see from the revision that it is out of date.
  float* edit() {
    ++revision_;
    return values_.data();
  }
  uint64_t revision() const { return revision_; }

 private:
  uint64_t seed_;
  uint64_t revision_ = 0;
  std::vector<Named> named_;
  std::vector<float> values_;
};

}  // namespace gander::learning
