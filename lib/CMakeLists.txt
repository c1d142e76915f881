file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
file(GLOB_RECURSE data_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/data/*.json)

add_custom_command(
  OUTPUT builtin_files.c
  COMMAND ${CMAKE_COMMAND} -DDATA_DIR=${PROJECT_SOURCE_DIR}/data -DOUTPUT=builtin_files.c
          -P ${PROJECT_SOURCE_DIR}/cmake/embed_data.cmake
  DEPENDS ${data_files} ${PROJECT_SOURCE_DIR}/cmake/embed_data.cmake)

# Every symbol is visible here, so the tests link this one.
add_library(nvmepower_internal STATIC ${sources} builtin_files.c)
set_target_properties(nvmepower_internal PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_include_directories(nvmepower_internal PUBLIC . ${PROJECT_SOURCE_DIR}/include)
target_compile_definitions(nvmepower_internal PRIVATE NVMEPOWER_VERSION="${PROJECT_VERSION}")
set_source_files_properties(base/data_directory.c PROPERTIES COMPILE_DEFINITIONS
  NVMEPOWER_DATA_DIRS="${CMAKE_INSTALL_FULL_DATADIR}/nvmepower:${CMAKE_INSTALL_FULL_SYSCONFDIR}/nvmepower")
# objcopy, below, cannot hide symbols in link-time-optimised objects.
target_compile_options(nvmepower_internal PRIVATE ${STRICT_WARNINGS} -fno-lto)
target_link_libraries(nvmepower_internal PUBLIC PkgConfig::LIBRARY_DEPS Threads::Threads m)

# One object with only the public names left global: a static link cannot clash with the caller's.
add_custom_command(
  OUTPUT nvmepower.o
  COMMAND ${CMAKE_LINKER} -r --force-group-allocation -o nvmepower.o
          --whole-archive $<TARGET_FILE:nvmepower_internal>
  COMMAND ${CMAKE_OBJCOPY} --wildcard --keep-global-symbol=nvmepower_* nvmepower.o
  DEPENDS nvmepower_internal
  VERBATIM)
add_custom_target(nvmepower_object DEPENDS nvmepower.o)

add_library(nvmepower_shared SHARED nvmepower.o)
add_library(nvmepower_static STATIC nvmepower.o)
foreach(library nvmepower_shared nvmepower_static)
  add_dependencies(${library} nvmepower_object)
  set_target_properties(${library} PROPERTIES OUTPUT_NAME nvmepower LINKER_LANGUAGE C)
  target_include_directories(${library} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  target_link_libraries(${library} PRIVATE $<BUILD_INTERFACE:PkgConfig::LIBRARY_DEPS>
                                           Threads::Threads m)
endforeach()
set(version_map ${CMAKE_CURRENT_SOURCE_DIR}/libnvmepower.map)
set_target_properties(nvmepower_shared PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0
                                                  LINK_DEPENDS ${version_map})
target_link_options(nvmepower_shared PRIVATE LINKER:--version-script=${version_map})

include(${PROJECT_SOURCE_DIR}/cmake/install_library.cmake)
