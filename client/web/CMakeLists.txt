# Bundles the viewer with Debian's esbuild, which needs no npm, and makes a library of its files.
find_program(KEIRO_ESBUILD esbuild REQUIRED)

set(source "${CMAKE_CURRENT_SOURCE_DIR}/src")
set(bundle "${CMAKE_CURRENT_BINARY_DIR}/bundle")
set(bundled "${bundle}/viewer.js" "${bundle}/viewer.css")
file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*)
add_custom_command(
  OUTPUT ${bundled}
  COMMAND "${KEIRO_ESBUILD}" "viewer=${source}/main.ts" "viewer=${source}/styles/main.css" --bundle
          --minify --format=esm --target=es2022 --log-level=warning "--outdir=${bundle}"
  DEPENDS ${sources} tsconfig.json
  COMMENT "Bundling the viewer"
  VERBATIM)

keiro_library(keiro_web SOURCES files.cc)
target_compile_definitions(keiro_web PRIVATE KEIRO_WEB_SOURCE="${source}" KEIRO_WEB_BUNDLE="${bundle}")
set_target_properties(keiro_web PROPERTIES UNITY_BUILD OFF)
set_source_files_properties(files.cc PROPERTIES OBJECT_DEPENDS "${bundled};${sources}")
