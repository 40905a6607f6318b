# `cpack` makes Debian packages: gander has the program and its models, gander-torch the module that trains
# networks, and gander-dev the C++ library.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Gander developers" CACHE STRING "The maintainer of the Debian packages")
set(CPACK_STRIP_FILES ON)
set(CPACK_COMPONENTS_ALL runtime development)
if(TARGET gander_torch)
  list(APPEND CPACK_COMPONENTS_ALL training)
endif()
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)

set(CPACK_DEBIAN_RUNTIME_PACKAGE_NAME gander)
set(CPACK_DEBIAN_RUNTIME_PACKAGE_SECTION science)
set(CPACK_DEBIAN_RUNTIME_DESCRIPTION "The gander command, its trained models and its manual.")
set(CPACK_DEBIAN_RUNTIME_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_RUNTIME_PACKAGE_SUGGESTS "gander-torch, graphviz")

set(CPACK_DEBIAN_TRAINING_PACKAGE_NAME gander-torch)
set(CPACK_DEBIAN_TRAINING_PACKAGE_SECTION science)
set(CPACK_DEBIAN_TRAINING_DESCRIPTION "The libtorch module, with which gander trains networks.")
set(CPACK_DEBIAN_TRAINING_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_TRAINING_PACKAGE_DEPENDS "gander (= ${PROJECT_VERSION})")

set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_NAME gander-dev)
set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_DEVELOPMENT_DESCRIPTION "Headers, static libraries and the CMake package.")
set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_DEPENDS
  "gander (= ${PROJECT_VERSION}), libboost1.81-dev | libboost-dev (>= 1.81), libfmt-dev, liblinear-dev, libblas-dev, libpugixml-dev")

include(CPack)
