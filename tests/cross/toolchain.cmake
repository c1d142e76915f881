# Builds for another processor with Debian's cross compiler, and runs the tests under qemu-user.
# tests/cross/run sets CROSS_TRIPLET, CROSS_QEMU and CROSS_LIBRARIES, the unpacked packages.
set(CMAKE_TRY_COMPILE_PLATFORM_VARIABLES CROSS_TRIPLET CROSS_QEMU CROSS_LIBRARIES)
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR ${CROSS_QEMU})
set(CMAKE_C_COMPILER ${CROSS_TRIPLET}-gcc)

set(folders ${CROSS_LIBRARIES}/usr/lib/${CROSS_TRIPLET} ${CROSS_LIBRARIES}/lib/${CROSS_TRIPLET})
# The C library is the compiler's own.
list(JOIN folders : library_path)
string(PREPEND library_path /usr/${CROSS_TRIPLET}/lib:)

set(CMAKE_LIBRARY_PATH ${folders})
set(CMAKE_C_STANDARD_INCLUDE_DIRECTORIES ${CROSS_LIBRARIES}/usr/include
                                         ${CROSS_LIBRARIES}/usr/include/${CROSS_TRIPLET})
set(CMAKE_EXE_LINKER_FLAGS_INIT -Wl,-rpath-link,${library_path})
set(ENV{PKG_CONFIG_SYSROOT_DIR} ${CROSS_LIBRARIES})
set(ENV{PKG_CONFIG_LIBDIR} ${CROSS_LIBRARIES}/usr/lib/${CROSS_TRIPLET}/pkgconfig)
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-${CROSS_QEMU} -L /usr/${CROSS_TRIPLET}
                                  -E LD_LIBRARY_PATH=${library_path})
