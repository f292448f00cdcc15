keiro_library(keiro_cli
  SOURCES arguments.cc drawing.cc load_command.cc load_report.cc map_commands.cc path_command.cc
          path_report.cc report.cc scen_command.cc session_commands.cc session_id.cc
          session_report.cc watch_command.cc
  DEPS keiro_client keiro_formats keiro_load nlohmann_json::nlohmann_json Threads::Threads)

add_executable(keiro command_line.cc main.cc)
target_compile_definitions(keiro PRIVATE KEIRO_VERSION="${PROJECT_VERSION}")
target_link_libraries(keiro PRIVATE keiro_cli CLI11::CLI11)
