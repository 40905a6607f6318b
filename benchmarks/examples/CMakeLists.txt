gander_library(examples . gander_base)
set_target_properties(gander_examples PROPERTIES UNITY_BUILD OFF)

# Each domain file becomes a string literal, so that the program needs no files beside it.
file(GLOB domains CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.pddl)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${domains})
foreach(domain IN LISTS domains)
  file(READ ${domain} text)
  file(CONFIGURE OUTPUT ${domain}.inc CONTENT "R\"pddl(@text@)pddl\"" @ONLY)
endforeach()
target_include_directories(gander_examples PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
