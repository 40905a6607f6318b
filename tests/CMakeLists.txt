find_package(doctest REQUIRED)

gander_library(test_support support gander_pddl doctest::doctest)
target_compile_definitions(gander_test_support PRIVATE
  GANDER_PROGRAM="$<TARGET_FILE:gander>" GANDER_SOURCE="${PROJECT_SOURCE_DIR}")

# Makes the test program for one folder. Further arguments are the libraries that it tests.
function(gander_tests folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*_test.cpp)
  add_executable(${folder}_tests ${sources})
  target_compile_options(${folder}_tests PRIVATE -O1)
  target_link_libraries(${folder}_tests PRIVATE gander_test_support ${ARGN})
  if(TARGET gander_torch)
    add_dependencies(${folder}_tests gander_torch)
  endif()
  add_test(NAME ${folder} COMMAND ${folder}_tests)
endfunction()

gander_tests(base gander_base)
gander_tests(pddl gander_pddl)
gander_tests(learning gander_ramsey gander_lcl gander_csp_solve gander_csp_policy gander_csp_local gander_gnn gander_wl gander_rl gander_linear)
gander_tests(planner gander_api gander_examples)
gander_join_sources(pddl_tests)
gander_join_sources(planner_tests)
gander_tests(benchmarks gander_report gander_examples gander_validation)
gander_tests(cli gander_gnn gander_suite gander_examples)

add_subdirectory(fuzz)

# Only for the linter, which needs their compile commands.
add_library(install_examples OBJECT EXCLUDE_FROM_ALL install/example.cpp install/find_models.cpp)
target_link_libraries(install_examples PRIVATE gander::gander)
