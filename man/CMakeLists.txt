find_program(SCDOC scdoc)
if(NOT SCDOC)
  message(WARNING "scdoc was not found, so the man pages are not built")
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.scd)
foreach(source ${sources})
  get_filename_component(page ${source} NAME_WLE)
  string(REGEX MATCH "[0-9]$" section ${page})
  # Through a temporary file, so that a failure does not leave half a page that looks up to date.
  add_custom_command(
    OUTPUT ${page}
    COMMAND ${SCDOC} < ${source} > ${page}.tmp
    COMMAND ${CMAKE_COMMAND} -E rename ${page}.tmp ${page}
    DEPENDS ${source}
    VERBATIM)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${page} DESTINATION ${CMAKE_INSTALL_MANDIR}/man${section})
  list(APPEND pages ${page})
endforeach()
add_custom_target(man_pages ALL DEPENDS ${pages})
