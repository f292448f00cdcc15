find_package(PkgConfig REQUIRED)
find_package(PostgreSQL REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(store_zstd REQUIRED IMPORTED_TARGET libzstd)

keiro_library(keiro_store
  SOURCES backup.cc codec.cc committer.cc database.cc files.cc log_reader.cc postgres.cc postgres_connection.cc
          sqlite.cc sqlite_connection.cc store.cc
  DEPS keiro_grid)
target_link_libraries(keiro_store PRIVATE
  absl::cleanup PostgreSQL::PostgreSQL protobuf::libprotobuf SQLite::SQLite3 ZLIB::ZLIB
  PkgConfig::store_zstd)

protobuf_generate(TARGET keiro_store PROTOS keiro/store/v1/records.proto)
target_include_directories(keiro_store SYSTEM PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
set_source_files_properties("${CMAKE_CURRENT_BINARY_DIR}/keiro/store/v1/records.pb.cc"
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
