# scripts/fuzz configures a clang build with NVMEPOWER_FUZZ, in which the library is instrumented.
file(GLOB fuzzers CONFIGURE_DEPENDS fuzz_*.c)
foreach(source ${fuzzers})
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE nvmepower_internal)
  target_link_options(${name} PRIVATE -fsanitize=fuzzer)
endforeach()
