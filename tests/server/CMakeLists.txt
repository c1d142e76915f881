add_executable(nvme-tcp-drive main.c storage.c target.c transport.c)
target_compile_options(nvme-tcp-drive PRIVATE ${STRICT_WARNINGS})
target_link_libraries(nvme-tcp-drive PRIVATE nvmepower_internal)
