pkg_check_modules(SMARTCOLS REQUIRED IMPORTED_TARGET smartcols)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_executable(nvmepower ${sources})
target_include_directories(nvmepower PRIVATE .)
target_compile_options(nvmepower PRIVATE ${STRICT_WARNINGS})
target_link_libraries(nvmepower PRIVATE nvmepower_shared PkgConfig::SMARTCOLS m)

# Outside /usr the loader has to be told where the library is. A relative path lets the tree move.
if(IS_ABSOLUTE ${CMAKE_INSTALL_LIBDIR})
  set_target_properties(nvmepower PROPERTIES INSTALL_RPATH ${CMAKE_INSTALL_LIBDIR})
else()
  file(RELATIVE_PATH bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
  set_target_properties(nvmepower PROPERTIES INSTALL_RPATH "$ORIGIN/${bin_to_lib}")
endif()
install(TARGETS nvmepower)

# Decided while installing, since `cmake --install --prefix` can still change the prefix.
install(CODE "set(bin_dir [[${CMAKE_INSTALL_BINDIR}]])")
install(CODE [[
  get_filename_component(program "${bin_dir}/nvmepower" ABSOLUTE BASE_DIR "${CMAKE_INSTALL_PREFIX}/")
  if(program STREQUAL "/usr/bin/nvmepower")
    file(RPATH_REMOVE FILE "$ENV{DESTDIR}${program}")
  endif()]])

# Completion offers the simulated drives by name.
file(GLOB models CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/data/sim/*.json)
list(TRANSFORM models REPLACE "^.*/([^/]*)\\.json$" "sim:\\1")
list(JOIN models " " models)
set_source_files_properties(complete.c PROPERTIES COMPILE_DEFINITIONS "SIMULATED_DRIVES=\"${models}\"")

set(NVMEPOWER_ZSH_COMPLETION_DIR ${CMAKE_INSTALL_DATADIR}/zsh/site-functions CACHE STRING
    "Where zsh looks for completions; on Debian, share/zsh/vendor-completions")
install(FILES completion/nvmepower.bash RENAME nvmepower
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES completion/_nvmepower DESTINATION ${NVMEPOWER_ZSH_COMPLETION_DIR})
