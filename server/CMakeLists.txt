find_package(spdlog CONFIG REQUIRED)

add_subdirectory(grid)
add_subdirectory(search)
add_subdirectory(presearch)
add_subdirectory(route)
add_subdirectory(pathset)
add_subdirectory(world)
add_subdirectory(rpc)

add_executable(keiro-server main.cc)
target_compile_definitions(keiro-server PRIVATE KEIRO_VERSION="${PROJECT_VERSION}")
target_link_libraries(keiro-server PRIVATE keiro_rpc CLI11::CLI11 spdlog::spdlog)
