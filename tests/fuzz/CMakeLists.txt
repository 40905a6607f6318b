# Only the `fuzz` preset can link these. Other builds give the linter their compile commands.
add_library(fuzz_target OBJECT EXCLUDE_FROM_ALL target.cpp)
target_link_libraries(fuzz_target PUBLIC gander_base -fsanitize=fuzzer)
add_library(model_mutator OBJECT EXCLUDE_FROM_ALL model_mutator.cpp)
target_link_libraries(model_mutator PUBLIC gander_store nlohmann_json::nlohmann_json)

function(gander_fuzzer name)
  add_executable(${name}_fuzzer EXCLUDE_FROM_ALL ${name}_fuzzer.cpp)
  target_link_libraries(${name}_fuzzer PRIVATE fuzz_target ${ARGN})
endfunction()

gander_fuzzer(pddl gander_validation)
gander_fuzzer(csp gander_csp_solve gander_csp_local gander_csp_policy)
gander_fuzzer(graph gander_csp_solve gander_csp_local gander_lcl)
gander_fuzzer(planner_model model_mutator gander_explain)
gander_fuzzer(module_model model_mutator gander_csp_read gander_csp_policy gander_lcl gander_ramsey)
