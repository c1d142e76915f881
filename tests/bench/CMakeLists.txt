add_executable(timed-reads timed_reads.c)
target_link_libraries(timed-reads PRIVATE nvmepower_internal)

add_executable(make-power-log make_power_log.c)
target_link_libraries(make-power-log PRIVATE nvmepower_internal)

add_executable(read-table read_table.c)
target_link_libraries(read-table PRIVATE nvmepower_internal)

add_executable(collect-figures collect_figures.c)
target_link_libraries(collect-figures PRIVATE nvmepower_internal)
