# add_api_test(NAME SCRIPT ARGUMENT...)
function(add_api_test name script)
  add_test(NAME api_${name} COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/${script} ${ARGN})
  set_tests_properties(api_${name} PROPERTIES SKIP_RETURN_CODE 77)
endfunction()

add_api_test(exports exports.sh ${CMAKE_NM} $<TARGET_FILE:nvmepower_shared>
             $<TARGET_FILE:nvmepower_static>)
add_api_test(headers_c headers.sh ${CMAKE_C_COMPILER} -xc -std=c11 -Wstrict-prototypes)
add_api_test(headers_cxx headers.sh c++ -xc++ -std=c++11)
add_api_test(pages pages.sh ${PROJECT_BINARY_DIR}/man $<TARGET_FILE:nvmepower>)
add_api_test(pages_render render.sh ${PROJECT_BINARY_DIR}/man)
