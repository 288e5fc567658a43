# Builds the C library with cargo, and installs it where CMake and pkg-config will find it:
#
#   cmake -S hosts/c -B target/c && cmake --build target/c && cmake --install target/c --prefix PREFIX
cmake_minimum_required(VERSION 3.20)
project(gouge VERSION 0.1.0 LANGUAGES C)
include(CMakePackageConfigHelpers)

find_program(CARGO cargo REQUIRED)
set(GOUGE_TARGET_DIR "${PROJECT_BINARY_DIR}/cargo" CACHE PATH "Where cargo builds")
add_custom_target(
    cargo_build ALL
    COMMAND "${CARGO}" build --locked --release -p gouge_c --target-dir "${GOUGE_TARGET_DIR}"
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
    USES_TERMINAL VERBATIM)

set(static "${CMAKE_STATIC_LIBRARY_PREFIX}gouge${CMAKE_STATIC_LIBRARY_SUFFIX}")
set(shared "${CMAKE_SHARED_LIBRARY_PREFIX}gouge${CMAKE_SHARED_LIBRARY_SUFFIX}")
# What Rust's standard library needs of the system, when it is linked statically.
if(WIN32)
    set(system_libraries kernel32 ntdll userenv ws2_32 dbghelp)
    install(FILES "${GOUGE_TARGET_DIR}/release/gouge.dll.lib" DESTINATION lib)
elseif(APPLE)
    set(system_libraries m)
else()
    set(system_libraries pthread dl m)
endif()
list(JOIN system_libraries " -l" system_flags)

configure_file(cmake/gouge.pc.in gouge.pc @ONLY)
configure_package_config_file(cmake/gouge-config.cmake.in gouge-config.cmake INSTALL_DESTINATION lib/cmake/gouge)
write_basic_package_version_file(gouge-config-version.cmake COMPATIBILITY AnyNewerVersion)

install(FILES include/gouge.h DESTINATION include)
install(FILES "${GOUGE_TARGET_DIR}/release/${static}" "${GOUGE_TARGET_DIR}/release/${shared}" DESTINATION lib)
install(FILES "${PROJECT_BINARY_DIR}/gouge.pc" DESTINATION lib/pkgconfig)
install(FILES "${PROJECT_BINARY_DIR}/gouge-config.cmake" "${PROJECT_BINARY_DIR}/gouge-config-version.cmake"
        DESTINATION lib/cmake/gouge)
install(FILES ../../LICENSE-APACHE ../../LICENSE-MIT DESTINATION share/doc/gouge)
