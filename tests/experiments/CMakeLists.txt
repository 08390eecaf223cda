add_subdirectory(html)
add_subdirectory(stats)
