if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
# The Python module links the same objects as the program. Hidden symbols keep their code as fast.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

find_program(CCACHE ccache)
if(CCACHE)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE})
endif()

# Without this, position-independent code could not inline its own functions.
add_compile_options(-fno-semantic-interposition)
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers)
if(GANDER_SANITIZE)
  add_compile_options(-fsanitize=${GANDER_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${GANDER_SANITIZE})
endif()

# Makes the library gander_<name> from the sources of one folder. Further arguments are its dependencies.
function(gander_library name folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_library(gander_${name} STATIC ${sources})
  target_include_directories(gander_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
  target_compile_features(gander_${name} PUBLIC cxx_std_20)
  target_link_libraries(gander_${name} PUBLIC ${ARGN})
endfunction()
