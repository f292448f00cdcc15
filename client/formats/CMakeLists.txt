keiro_library(keiro_formats
  SOURCES map_file.cc map_reader.cc map_writer.cc scenario.cc text_file.cc voxel_reader.cc
  DEPS absl::span absl::statusor absl::str_format absl::strings)
