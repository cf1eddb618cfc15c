add_library(pzl_cli STATIC)
pzl_configure(pzl_cli)
target_link_libraries(pzl_cli PUBLIC pzl_verbs)
set_source_files_properties(flags/help.cpp PROPERTIES
  COMPILE_DEFINITIONS PZL_VERSION="${PROJECT_VERSION}" SKIP_UNITY_BUILD_INCLUSION ON)

# The playground has the same flags, and a host of its own.
if(EMSCRIPTEN)
  pzl_add_folders(pzl_cli 1 cli/flags)
  return()
endif()

pzl_add_folders(pzl_cli 1 cli)
add_executable(pzl main.cpp)
pzl_configure(pzl)
pzl_strict_warnings(pzl)
target_link_libraries(pzl PRIVATE pzl_cli)
set_target_properties(pzl PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
