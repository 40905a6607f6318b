file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(timing_benchmark ${sources})
target_compile_options(timing_benchmark PRIVATE -O1)
target_link_libraries(timing_benchmark PRIVATE gander_suite gander_examples gander_graph)
