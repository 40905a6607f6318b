find_package(CLI11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(gander ${sources})
target_compile_definitions(gander PRIVATE GANDER_VERSION="${PROJECT_VERSION}")
target_link_libraries(gander PRIVATE gander_api gander_report gander_validation gander_examples gander_csp_solve gander_csp_local gander_csp_policy gander_lcl gander_ramsey CLI11::CLI11 nlohmann_json::nlohmann_json)
