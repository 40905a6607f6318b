find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND ${Python_EXECUTABLE} -m pybind11 --cmakedir
  OUTPUT_VARIABLE pybind11_folder OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(pybind11 2.12 CONFIG REQUIRED HINTS ${pybind11_folder})

# With the links, build/python is a folder that the package can be imported from.
set(package ${CMAKE_CURRENT_BINARY_DIR}/gander)
file(MAKE_DIRECTORY ${package})
file(GLOB files CONFIGURE_DEPENDS gander/*.*)
foreach(file IN LISTS files ITEMS ${PROJECT_SOURCE_DIR}/models)
  cmake_path(GET file FILENAME name)
  file(CREATE_LINK ${file} ${package}/${name} SYMBOLIC)
endforeach()

pybind11_add_module(gander_python NO_EXTRAS core.cpp)
set_target_properties(gander_python PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package})
target_compile_definitions(gander_python PRIVATE GANDER_VERSION="${PROJECT_VERSION}")
target_link_libraries(gander_python PRIVATE gander_api)
if(TARGET gander_torch)
  add_dependencies(gander_python gander_torch)
endif()

# The way to the libtorch module, in the build folder and in an environment.
set_target_properties(gander_python PROPERTIES INSTALL_RPATH $ORIGIN/../../$<IF:$<BOOL:${SKBUILD}>,..,lib>/gander)

if(SKBUILD)
  install(TARGETS gander_python DESTINATION gander COMPONENT python)
  gander_install_models(gander/models python)
endif()

if(GANDER_BUILD_TESTS)
  add_test(NAME python COMMAND ${Python_EXECUTABLE} -m pytest --quiet WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(python PROPERTIES ENVIRONMENT_MODIFICATION
    "PYTHONPATH=set:${CMAKE_CURRENT_BINARY_DIR};PATH=path_list_prepend:${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
endif()
