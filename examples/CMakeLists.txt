# Builds the examples against an installed libnvmepower:
#   cmake -S . -B /tmp/examples && cmake --build /tmp/examples
cmake_minimum_required(VERSION 3.18)
project(nvmepower_examples LANGUAGES C)

option(LINK_STATIC "Link libnvmepower.a" OFF)

if(LINK_STATIC)
  find_package(nvmepower 0.1 REQUIRED COMPONENTS static)
  set(library nvmepower::static)
else()
  find_package(nvmepower 0.1 REQUIRED)
  set(library nvmepower::nvmepower)
endif()

foreach(example audit_drive integrate_log measure_wake)
  add_executable(${example} ${example}.c)
  target_link_libraries(${example} PRIVATE ${library})
endforeach()
