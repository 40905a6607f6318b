# Each file is a program NAME_benchmark. They are built with the tests.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  add_executable(${name}_benchmark ${source})
  target_link_libraries(${name}_benchmark PRIVATE gander_api gander_csp_policy)
endforeach()
