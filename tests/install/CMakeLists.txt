# A project of a user of the installed package. scripts/check-install builds it.
cmake_minimum_required(VERSION 3.25)
project(user CXX)

find_package(gander 0.1 REQUIRED)
foreach(program example find_models)
  add_executable(${program} ${program}.cpp)
  target_link_libraries(${program} PRIVATE gander::gander)
endforeach()
