keiro_library(keiro_cli
  SOURCES arguments.cc canvas.cc command_line.cc connection_options.cc drawing.cc edit_commands.cc
          exploration_paper.cc explore_commands.cc export_command.cc features_paper.cc
          load_command.cc load_report.cc map_commands.cc map_load_command.cc map_report.cc
          map_source.cc maze_commands.cc maze_options.cc maze_report.cc options.cc paper.cc
          path_command.cc path_report.cc picture.cc progress.cc pursuit_arena_commands.cc
          pursuit_commands.cc pursuit_mazes.cc pursuit_options.cc pursuit_replay.cc
          pursuit_report.cc pursuit_screen.cc report.cc scen_command.cc session_commands.cc
          session_id.cc session_report.cc survey_commands.cc sync_command.cc sync_plan.cc
          watch_command.cc
  DEPS keiro_client keiro_formats keiro_load CLI11::CLI11 nlohmann_json::nlohmann_json
       Threads::Threads)
target_compile_definitions(keiro_cli PRIVATE KEIRO_VERSION="${PROJECT_VERSION}")

add_executable(keiro main.cc)
target_link_libraries(keiro PRIVATE keiro_cli)

# Loading the 45 shared libraries of gRPC, protobuf and Abseil takes half of a command's time. So
# their archives come first, after all that calls them, and the shared ones are left unused.
option(KEIRO_STATIC_GRPC "Link gRPC into the keiro command, which then starts sooner" ON)
if(KEIRO_STATIC_GRPC AND NOT KEIRO_SANITIZE)
  pkg_check_modules(grpc REQUIRED grpc++ protobuf)
  set(archives ${grpc_STATIC_LIBRARIES})
  list(FILTER archives INCLUDE REGEX "^(absl_|address_sorting|gpr|grpc|protobuf|re2|upb)")
  list(REMOVE_DUPLICATES archives)
  list(TRANSFORM archives REPLACE ".+" "-l:lib\\0.a")
  target_link_libraries(keiro PRIVATE
    keiro_formats keiro_load keiro_check keiro_client keiro_proto
    -Wl,--start-group ${archives} -Wl,--end-group -Wl,--as-needed)
endif()
