# A game's own project. It fetches Keiro if KEIRO_GIT_URL is set, and otherwise finds it installed.
cmake_minimum_required(VERSION 3.25)
project(Game LANGUAGES CXX)

if(KEIRO_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(Keiro GIT_REPOSITORY "${KEIRO_GIT_URL}" GIT_TAG main)
  FetchContent_MakeAvailable(Keiro)
else()
  find_package(Keiro 0.1 REQUIRED)
endif()

# The code is in a shared library, as an engine's plug-in is.
add_library(plugin SHARED main.cc)
target_link_libraries(plugin PRIVATE Keiro::client)

file(GENERATE OUTPUT empty.cc CONTENT "")
add_executable(game "${PROJECT_BINARY_DIR}/empty.cc")
target_link_libraries(game PRIVATE plugin)
