keiro_library(keiro_formats
  SOURCES map_reader.cc map_writer.cc scenario.cc text_file.cc
  DEPS absl::span absl::statusor absl::str_format absl::strings)
