add_subdirectory(keiro)
add_subdirectory(formats)
add_subdirectory(cli)
add_subdirectory(check)
