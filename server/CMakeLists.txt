find_package(spdlog CONFIG REQUIRED)

add_subdirectory(grid)
add_subdirectory(search)
add_subdirectory(presearch)
add_subdirectory(route)
add_subdirectory(pathset)
add_subdirectory(maze)
add_subdirectory(pursuit)
add_subdirectory(store)
add_subdirectory(world)
add_subdirectory(rpc)
add_subdirectory(../client/web "${PROJECT_BINARY_DIR}/client/web")  # The server carries its files.
add_subdirectory(transport)

# GCC limits inlining by the size of a file, so in a unity build it would stop short of the hot loops.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND NOT KEIRO_SANITIZE)
  foreach(layer grid search presearch route pathset pursuit)
    target_compile_options(keiro_${layer} PRIVATE --param=inline-unit-growth=200)
  endforeach()
endif()

add_executable(keiro-server flags.cc lifecycle.cc main.cc)
target_include_directories(keiro-server PRIVATE .)
target_compile_definitions(keiro-server PRIVATE KEIRO_VERSION="${PROJECT_VERSION}")
target_link_libraries(keiro-server PRIVATE keiro_transport CLI11::CLI11)
# These only start and stop the server, and optimising CLI11 in full takes a minute.
target_compile_options(keiro-server PRIVATE $<$<CONFIG:Release>:-O1>)
