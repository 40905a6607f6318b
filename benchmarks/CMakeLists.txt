add_subdirectory(examples)
gander_library(suite suite gander_validation nlohmann_json::nlohmann_json)
gander_library(report report gander_suite)

if(TARGET gander_torch)
  add_executable(csp_step_benchmark micro/csp_step.cpp)
  target_link_libraries(csp_step_benchmark PRIVATE gander_csp_policy)
  add_dependencies(csp_step_benchmark gander_torch)
endif()
