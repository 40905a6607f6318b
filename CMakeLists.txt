cmake_minimum_required(VERSION 3.25)
project(gander VERSION 0.1.0 LANGUAGES CXX DESCRIPTION "A PDDL planner that learns its own heuristic")

option(GANDER_BUILD_TESTS "Build the tests" ON)
option(GANDER_FUZZ "Build the libFuzzer target, which needs Clang" OFF)
set(GANDER_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

include(cmake/settings.cmake)

find_package(Boost 1.81 REQUIRED)
find_package(Eigen3 3.4 REQUIRED NO_MODULE)
find_package(fmt REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(Threads REQUIRED)

add_subdirectory(base)
add_subdirectory(pddl)
add_subdirectory(learning)
add_subdirectory(planner)
add_subdirectory(benchmarks)
add_subdirectory(cli)

if(GANDER_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
