# A shared library, so that none of our dependencies reaches a user's build.
add_library(pzl_api SHARED pzl.cpp)
add_library(pzl::pzl ALIAS pzl_api)
pzl_configure(pzl_api)
pzl_strict_warnings(pzl_api)
target_include_directories(pzl_api PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(pzl_api PRIVATE pzl_core)
# CaDiCaL is a static library, whose names are no part of ours.
target_link_options(pzl_api PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--exclude-libs,libcadical.a>)
set_target_properties(pzl_api PROPERTIES OUTPUT_NAME pzl EXPORT_NAME pzl SOVERSION 1)
