# Installs the libraries and headers, with the files by which pkg-config and CMake find them.
include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/nvmepower)
list(JOIN LIBRARY_MODULES " " pc_requires)

install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/nvmepower TYPE INCLUDE)

# An export file each, so that a distribution can leave the static library out.
set_target_properties(nvmepower_shared PROPERTIES EXPORT_NAME nvmepower)
set_target_properties(nvmepower_static PROPERTIES EXPORT_NAME static)
target_link_libraries(nvmepower_static INTERFACE $<INSTALL_INTERFACE:PkgConfig::nvmepower_deps>)
foreach(kind shared static)
  install(TARGETS nvmepower_${kind} EXPORT nvmepower-${kind}
          INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(EXPORT nvmepower-${kind} NAMESPACE nvmepower:: DESTINATION ${package_dir})
endforeach()

configure_package_config_file(${CMAKE_CURRENT_LIST_DIR}/nvmepower-config.cmake.in
                              nvmepower-config.cmake
                              INSTALL_DESTINATION ${package_dir} NO_SET_AND_CHECK_MACRO)
write_basic_package_version_file(nvmepower-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/nvmepower-config.cmake
              ${CMAKE_CURRENT_BINARY_DIR}/nvmepower-config-version.cmake
        DESTINATION ${package_dir})

function(write_pc_file folder pc_prefix)
  foreach(name libdir includedir)
    string(TOUPPER CMAKE_INSTALL_${name} option)
    set(pc_${name} ${${option}})
    if(NOT IS_ABSOLUTE ${pc_${name}})
      set(pc_${name} "\${prefix}/${pc_${name}}")
    endif()
  endforeach()
  configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/libnvmepower.pc.in ${folder}/libnvmepower.pc @ONLY)
endfunction()

# /usr is spelled out, so that pkg-config knows its folders as the system's and drops the flags.
# Any other prefix is found from the file's own place, which lets the tree move.
write_pc_file(pc-system /usr)
if(IS_ABSOLUTE ${CMAKE_INSTALL_LIBDIR})
  write_pc_file(pc-other ${CMAKE_INSTALL_PREFIX})
else()
  file(RELATIVE_PATH pc_to_prefix /${CMAKE_INSTALL_LIBDIR}/pkgconfig /)
  string(REGEX REPLACE "/$" "" pc_to_prefix ${pc_to_prefix})
  write_pc_file(pc-other "\${pcfiledir}/${pc_to_prefix}")
endif()
# Decided while installing, since `cmake --install --prefix` can still change the prefix.
install(CODE [[
  set(pc_folder pc-other)
  if(CMAKE_INSTALL_PREFIX STREQUAL "/usr")
    set(pc_folder pc-system)
  endif()]])
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/\${pc_folder}/libnvmepower.pc"
        DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
