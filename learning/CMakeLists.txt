find_path(LIBLINEAR_INCLUDE_DIR linear.h PATH_SUFFIXES liblinear REQUIRED)
find_library(LIBLINEAR_LIBRARY linear REQUIRED)

gander_library(graph graph gander_base)
gander_library(wl wl gander_graph)
gander_library(rl rl gander_wl)
gander_library(linear linear gander_base)
target_include_directories(gander_linear SYSTEM PRIVATE ${LIBLINEAR_INCLUDE_DIR})
target_link_libraries(gander_linear PRIVATE $<BUILD_INTERFACE:Eigen3::Eigen> ${LIBLINEAR_LIBRARY})
