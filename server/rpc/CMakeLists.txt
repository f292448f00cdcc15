find_package(prometheus-cpp CONFIG REQUIRED)
find_package(TBB CONFIG REQUIRED)

keiro_library(keiro_rpc
  SOURCES admission.cc api.cc arena_handlers.cc arena_messages.cc batch.cc
          batch_messages.cc cell_messages.cc
          change_messages.cc codec.cc fields.cc footprint.cc frame_messages.cc inspect_handlers.cc
          log.cc map_handlers.cc map_messages.cc maze_handlers.cc maze_messages.cc metrics.cc
          path_handlers.cc path_messages.cc profile_messages.cc pursuit_handlers.cc
          pursuit_messages.cc request_ids.cc session_handlers.cc session_messages.cc slow_calls.cc
          survey_handlers.cc turns.cc work.cc
  DEPS keiro_world keiro_proto prometheus-cpp::core)
target_link_libraries(keiro_rpc PRIVATE nlohmann_json::nlohmann_json spdlog::spdlog TBB::tbb)
