#pragma once

// The kinds of operation that kernels and engines know.
namespace gander::learning {

enum class Reduce { sum, mean, max };
enum class Activation { none, relu, leaky_relu, sigmoid, exp };
enum class Arithmetic { add, subtract, multiply, divide, max };

inline constexpr float kLeakySlope = 0.2F;
inline constexpr float kNormEpsilon = 1e-5F;

}  // namespace gander::learning
