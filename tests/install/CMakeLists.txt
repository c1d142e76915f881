# Holds the examples to the project's warnings, and tells clang-tidy how they are compiled.
file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/examples/*.c)
add_library(examples OBJECT ${sources})
target_include_directories(examples PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_compile_options(examples PRIVATE ${STRICT_WARNINGS})
