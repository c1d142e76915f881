add_executable(nvme-tcp-drive io.c main.c power_log.c storage.c target.c transport.c)
target_compile_options(nvme-tcp-drive PRIVATE ${STRICT_WARNINGS})
target_link_libraries(nvme-tcp-drive PRIVATE nvmepower_internal)

add_executable(test_server test_server.c)
target_link_libraries(test_server PRIVATE test_support)
target_compile_definitions(test_server PRIVATE SERVER_PATH="$<TARGET_FILE:nvme-tcp-drive>"
  METERED_MODEL="${PROJECT_SOURCE_DIR}/tests/guest/drives/metered.json"
  DRIVES="${PROJECT_SOURCE_DIR}/tests/guest/drives/")
add_dependencies(test_server nvme-tcp-drive)
add_test(NAME test_server COMMAND test_server)
set_tests_properties(test_server PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 60)
