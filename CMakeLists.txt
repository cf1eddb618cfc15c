cmake_minimum_required(VERSION 3.21)
project(pzl VERSION 0.1.0 DESCRIPTION "A constraint-puzzle engine driven by a small language"
        LANGUAGES CXX)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

option(PZL_TESTS "Build the tests" OFF)
option(PZL_WERROR "Treat warnings in pzl's source as errors" OFF)
option(PZL_UNITY "Compile each folder as one unit: a faster full build, slower edits" ON)
option(PZL_FEW_UNITS "Join subfolders too, for quicker checks" OFF)
set(PZL_SANITIZE "" CACHE STRING "Sanitizers, such as address,undefined or thread")

include(cmake/targets.cmake)
include(cmake/embed.cmake)

add_library(pzl_dependencies INTERFACE)
if(EMSCRIPTEN)
  include(web/engine/libraries.cmake)
else()
  find_package(Threads REQUIRED)
  find_package(Boost 1.74 REQUIRED)
  find_package(fmt REQUIRED)
  find_package(pegtl 3.2 REQUIRED)
  find_package(pugixml REQUIRED)
  find_package(ZLIB REQUIRED)
  find_path(UTF8PROC_INCLUDE_DIR utf8proc.h REQUIRED)
  find_library(UTF8PROC_LIBRARY utf8proc REQUIRED)
  find_path(CADICAL_INCLUDE_DIR cadical.hpp REQUIRED)
  find_library(CADICAL_LIBRARY cadical REQUIRED)
  find_path(NAUTY_INCLUDE_DIR nauty/nausparse.h REQUIRED)
  find_library(NAUTY_LIBRARY nauty REQUIRED)
  # The archive spares every start-up two libraries, but cannot go into a shared one.
  find_library(NAUTY_ARCHIVE NAMES libnauty.a nauty REQUIRED)
  target_include_directories(pzl_dependencies SYSTEM INTERFACE ${UTF8PROC_INCLUDE_DIR}
    ${CADICAL_INCLUDE_DIR} ${NAUTY_INCLUDE_DIR})
  target_link_libraries(pzl_dependencies INTERFACE Boost::headers fmt::fmt Threads::Threads
    taocpp::pegtl pugixml::pugixml ZLIB::ZLIB ${UTF8PROC_LIBRARY} ${CADICAL_LIBRARY}
    $<IF:$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>,${NAUTY_ARCHIVE},${NAUTY_LIBRARY}>)
  if(PROJECT_IS_TOP_LEVEL)
    find_package(nlohmann_json 3 REQUIRED)
    target_link_libraries(pzl_dependencies INTERFACE nlohmann_json::nlohmann_json)
  endif()
endif()

# From text to answers.
add_library(pzl_core STATIC)
pzl_configure(pzl_core)
pzl_embed(pzl_core bundled_files dsl/lattices/*.pzl puzzles/*.pzl std/*.pzl)
pzl_add_folders(pzl_core 3 engine/backtrack engine/count engine/cover)
pzl_add_folders(pzl_core 2 base engine/geometry engine/model engine/normal engine/search
  engine/sat engine/symmetry)
pzl_add_folders(pzl_core 1 dsl engine/explain engine/export engine/long_run engine/make
  engine/reasons engine/solve)
set_source_files_properties(engine/symmetry/orbits/automorphisms.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(pzl_core PUBLIC pzl_dependencies)

if(NOT EMSCRIPTEN)
  add_subdirectory(api)
endif()

# A project that fetches pzl gets the library alone.
if(PROJECT_IS_TOP_LEVEL)
  # Every verb, for any host.
  add_library(pzl_verbs STATIC)
  pzl_configure(pzl_verbs)
  pzl_embed(pzl_verbs page_files show/*.html show/*.css show/*.js)
  pzl_embed(pzl_verbs earlier_files verbs/earlier/*.pzl)
  pzl_add_folders(pzl_verbs 1 show verbs)
  target_link_libraries(pzl_verbs PUBLIC pzl_core)

  add_subdirectory(cli)
  add_subdirectory(web/engine)
  if(NOT EMSCRIPTEN)
    add_subdirectory(packaging)
  endif()
endif()

if(PZL_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
