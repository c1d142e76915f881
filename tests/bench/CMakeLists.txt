add_executable(timed-reads timed_reads.c)
target_link_libraries(timed-reads PRIVATE nvmepower_internal)
