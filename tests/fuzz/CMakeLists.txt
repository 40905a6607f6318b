add_executable(pddl_fuzzer pddl_fuzzer.cpp)
target_link_libraries(pddl_fuzzer PRIVATE gander_validation -fsanitize=fuzzer)
