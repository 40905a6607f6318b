#pragma once

#include <string>

// What commands check before they start work that may take long.
namespace gander::cli {

void check_device(const std::string& device);

}  // namespace gander::cli
