# find_package(Keiro) gives Keiro::client, the C++ client, and Keiro::proto, its generated code.
include(CMakeFindDependencyMacro)
find_dependency(Threads)
find_dependency(absl CONFIG)
find_dependency(Protobuf MODULE)
find_dependency(gRPC CONFIG)

include("${CMAKE_CURRENT_LIST_DIR}/KeiroTargets.cmake")
