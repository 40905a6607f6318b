add_subdirectory(examples)
gander_library(suite suite gander_validation nlohmann_json::nlohmann_json)
gander_library(report report gander_suite)
