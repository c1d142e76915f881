add_executable(chart-gallery chart_gallery.c)
target_link_libraries(chart-gallery PRIVATE nvmepower_internal)
