#pragma once

#include <string>
#include <vector>

// What commands check before they start work that may take long.
namespace gander::cli {

// Throws if the output cannot be written, or would replace one of the inputs.
void check_output(const std::string& output, const std::vector<std::string>& inputs);

void check_device(const std::string& device);

}  // namespace gander::cli
