pkg_check_modules(SMARTCOLS REQUIRED IMPORTED_TARGET smartcols)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_executable(nvmepower ${sources})
target_include_directories(nvmepower PRIVATE .)
target_compile_options(nvmepower PRIVATE ${STRICT_WARNINGS})
target_link_libraries(nvmepower PRIVATE nvmepower_shared PkgConfig::SMARTCOLS m)

# Outside /usr the loader has to be told where the library is. A relative path lets the tree move.
if(NOT CMAKE_INSTALL_PREFIX MATCHES "^/usr/?$")
  file(RELATIVE_PATH bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
  set_target_properties(nvmepower PROPERTIES INSTALL_RPATH "$ORIGIN/${bin_to_lib}")
endif()

install(TARGETS nvmepower)
