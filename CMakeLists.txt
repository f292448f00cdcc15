cmake_minimum_required(VERSION 3.25)
project(Keiro VERSION 0.1.0 DESCRIPTION "Exact shortest paths on grids that keep changing" LANGUAGES C CXX)

# A project that takes Keiro in with FetchContent gets the client library alone.
option(KEIRO_BUILD_PROGRAMS "Build keiro-server and keiro" ${PROJECT_IS_TOP_LEVEL})
option(KEIRO_INSTALL "Add Keiro to what cmake --install installs" ${PROJECT_IS_TOP_LEVEL})
option(KEIRO_BUILD_TESTS "Build the tests and the benchmarks" OFF)
set(KEIRO_SANITIZE "" CACHE STRING "Sanitizers to build with, as for -fsanitize=")

# A unity build compiles each target as one file, and so reads the libraries' headers once. It is
# the quicker from nothing and the slower after an edit, so a build with tests has to ask for it.
if(NOT DEFINED CMAKE_UNITY_BUILD AND NOT KEIRO_BUILD_TESTS)
  set(CMAKE_UNITY_BUILD ON)
endif()
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
  add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Werror)
endif()
if(CMAKE_UNITY_BUILD AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  add_compile_options(-Wno-subobject-linkage)  # It takes every included source for a header.
endif()
if(KEIRO_SANITIZE)
  add_compile_options(-fsanitize=${KEIRO_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${KEIRO_SANITIZE})
endif()
if(KEIRO_SANITIZE MATCHES address AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # Only the engine and its referees run for longer than they take to compile. The rest makes the
  # same checks, but is optimised less and calls each check rather than inlining it.
  set(hot keiro_grid keiro_search keiro_presearch keiro_route keiro_pathset keiro_maze
          keiro_pursuit keiro_check keiro_test_support)
  set(quick -Og --param=asan-instrumentation-with-call-threshold=0)
  add_compile_options("$<$<NOT:$<IN_LIST:$<TARGET_PROPERTY:NAME>,${hot}>>:${quick}>")
  add_compile_options(-Wno-maybe-uninitialized)  # The checks make GCC raise it falsely.
endif()

find_package(Threads REQUIRED)
find_package(absl CONFIG REQUIRED)
find_package(Protobuf MODULE REQUIRED)
find_package(gRPC CONFIG REQUIRED)

# keiro_library(<name> SOURCES <file>... [DEPS <target>...])
#
# Makes the current folder a library. Its headers, included by their path from the project's root,
# are visible only to targets that depend on it, so a call up the layers does not compile.
function(keiro_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;DEPS")
  set(include_root "${PROJECT_BINARY_DIR}/include/${name}")
  file(RELATIVE_PATH folder "${PROJECT_SOURCE_DIR}" "${CMAKE_CURRENT_SOURCE_DIR}")
  cmake_path(GET folder PARENT_PATH parent)
  file(MAKE_DIRECTORY "${include_root}/${parent}")
  file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}" "${include_root}/${folder}" SYMBOLIC)
  add_library(${name} STATIC ${arg_SOURCES})
  target_include_directories(${name} PUBLIC "${include_root}")
  target_link_libraries(${name} PUBLIC ${arg_DEPS})
  # A source that Highway includes again for each instruction set must be compiled alone. SSSE3 takes
  # the longest to optimise for, and the few processors with nothing newer run the portable code.
  foreach(source IN LISTS arg_SOURCES)
    file(STRINGS ${source} includes_itself REGEX "hwy/foreach_target.h")
    if(includes_itself)
      set_source_files_properties(${source} PROPERTIES
        SKIP_UNITY_BUILD_INCLUSION ON COMPILE_DEFINITIONS HWY_DISABLED_TARGETS=HWY_SSSE3)
    endif()
  endforeach()
endfunction()

add_subdirectory(proto)
if(KEIRO_BUILD_PROGRAMS OR KEIRO_BUILD_TESTS)
  find_package(CLI11 CONFIG REQUIRED)
  find_package(nlohmann_json CONFIG REQUIRED)
  add_subdirectory(server)
  add_subdirectory(client)
else()
  add_subdirectory(client/keiro)
endif()
# So that a game's shared library, such as an engine's plug-in, can link the client.
set_target_properties(keiro_client keiro_proto PROPERTIES POSITION_INDEPENDENT_CODE ON)

if(KEIRO_INSTALL)
  add_subdirectory(deploy)
endif()
if(KEIRO_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
