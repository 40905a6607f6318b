include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# The program looks for its models in ../share/gander/models, and the IPC entry points look for the program in
# the same way. So the build tree, an installation and a Python environment all have that layout.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/gander)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/models ${PROJECT_BINARY_DIR}/share/gander/models SYMBOLIC)
foreach(entry_point learn plan)
  configure_file(cli/ipc/${entry_point} share/gander/ipc/${entry_point} COPYONLY)
endforeach()

function(gander_install_models destination component)
  install(DIRECTORY ${PROJECT_SOURCE_DIR}/models/ DESTINATION ${destination} COMPONENT ${component} OPTIONAL
    FILES_MATCHING PATTERN *.model)
endfunction()

set(programs bin)
set(shared share)
if(SKBUILD)
  set(programs ${SKBUILD_SCRIPTS_DIR})
  set(shared ${SKBUILD_DATA_DIR}/share)
endif()
install(TARGETS gander DESTINATION ${programs} COMPONENT runtime)
if(TARGET gander_torch)
  install(TARGETS gander_torch DESTINATION ${shared}/../lib/gander COMPONENT training)
endif()
install(PROGRAMS cli/ipc/learn cli/ipc/plan DESTINATION ${shared}/gander/ipc COMPONENT runtime)
gander_install_models(${shared}/gander/models runtime)
install(DIRECTORY docs/ DESTINATION ${shared}/doc/gander COMPONENT runtime)

# Users link gander::gander and include <gander.hpp>, whether they install it or add it as a subdirectory.
add_library(gander_library INTERFACE)
add_library(gander::gander ALIAS gander_library)
set_target_properties(gander_library PROPERTIES EXPORT_NAME gander)
target_link_libraries(gander_library INTERFACE gander_api)
target_include_directories(gander_library INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/planner/api> $<INSTALL_INTERFACE:include/gander/planner/api>)
target_compile_definitions(gander_library INTERFACE
  $<BUILD_INTERFACE:GANDER_MODEL_FOLDER="${PROJECT_SOURCE_DIR}/models">
  $<INSTALL_INTERFACE:GANDER_MODEL_FOLDER="$<INSTALL_PREFIX>/share/gander/models">)

target_link_options(gander_library INTERFACE
  $<BUILD_INTERFACE:LINKER:-rpath,${GANDER_MODULE_FOLDER}> $<INSTALL_INTERFACE:LINKER:-rpath,$<INSTALL_PREFIX>/lib/gander>)

set(libraries gander_library gander_gnn gander_kernels)
foreach(folder base pddl learning planner)
  get_directory_property(targets DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
  list(APPEND libraries ${targets})
  install(DIRECTORY ${folder} DESTINATION include/gander COMPONENT development FILES_MATCHING PATTERN *.hpp)
endforeach()
install(TARGETS ${libraries} EXPORT gander-targets
  ARCHIVE DESTINATION ${CMAKE_INSTALL_LIBDIR}/gander COMPONENT development
  INCLUDES DESTINATION include/gander)
set(package ${CMAKE_INSTALL_LIBDIR}/cmake/gander)
install(EXPORT gander-targets NAMESPACE gander:: DESTINATION ${package} COMPONENT development)
write_basic_package_version_file(gander-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/gander-config.cmake ${PROJECT_BINARY_DIR}/gander-config-version.cmake
  DESTINATION ${package} COMPONENT development)

if(PROJECT_IS_TOP_LEVEL AND NOT SKBUILD)
  include(cmake/packages.cmake)
endif()
