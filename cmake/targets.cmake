# The settings that every pzl target shares.
function(pzl_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
  target_compile_options(${target} PRIVATE -ffunction-sections -fdata-sections)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF
    CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON
    UNITY_BUILD ${PZL_UNITY} UNITY_BUILD_MODE GROUP)
  if(NOT EMSCRIPTEN)
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  endif()
  if(PZL_SANITIZE)
    # Assertions are on here, whatever the build type.
    target_compile_options(${target} PRIVATE -fsanitize=${PZL_SANITIZE} -fno-sanitize-recover=all
      -UNDEBUG)
    target_link_options(${target} PUBLIC -fsanitize=${PZL_SANITIZE})
  endif()
endfunction()

function(pzl_strict_warnings target)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion
    -Wno-sign-conversion -Wno-missing-field-initializers -Wnon-virtual-dtor -Woverloaded-virtual
    # GCC 12 reports an overlap inside std::string's operator+ (GCC bug 105329).
    $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict> $<$<BOOL:${PZL_WERROR}>:-Werror>)
endfunction()

# Adds every .cpp file under `folder` to `target`. The unity build joins the files of one folder, or
# with PZL_FEW_UNITS of several, so their file-local names must differ.
function(pzl_add_sources target folder)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" EXCEPT)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  foreach(source IN LISTS sources)
    file(RELATIVE_PATH name ${folder} ${source})
    file(RELATIVE_PATH path ${PROJECT_SOURCE_DIR} ${source})
    if(NOT name IN_LIST arg_EXCEPT)
      get_filename_component(group ${path} DIRECTORY)
      # These folders are small, and would each repeat the same templates.
      string(REGEX REPLACE "^(verbs|cli|engine/explain|engine/export)/.*" "\\1" group ${group})
      if(PZL_FEW_UNITS)
        string(REGEX REPLACE "^(dsl|show|engine/(backtrack|count|cover)|engine).*" "\\1" group
               ${group})
      endif()
      string(MAKE_C_IDENTIFIER ${group} group)
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
      target_sources(${target} PRIVATE ${source})
    endif()
  endforeach()
endfunction()

# pzl_add_folders(LIBRARY LEVEL FOLDER...) compiles the folders into LIBRARY. A release optimises
# them at -OLEVEL, as the optimiser is most of a build's time and few folders repay it.
function(pzl_add_folders library level)
  set(objects ${library}_o${level})
  add_library(${objects} OBJECT)
  foreach(folder IN LISTS ARGN)
    pzl_add_sources(${objects} ${PROJECT_SOURCE_DIR}/${folder} EXCEPT main.cpp)
  endforeach()
  pzl_configure(${objects})
  pzl_strict_warnings(${objects})
  set(first pzl_core_o3)
  # In the playground, the size of the cold code is what a visitor waits for.
  if(EMSCRIPTEN AND level EQUAL 1)
    set(level z)
    set(first pzl_core_o1)
  endif()
  target_compile_options(${objects} PRIVATE $<$<CONFIG:Release>:-O${level}>)
  target_link_libraries(${objects} PRIVATE pzl_dependencies)
  # The headers that most units read are compiled once, with the first of them.
  if(TARGET ${first} AND NOT objects STREQUAL first)
    target_precompile_headers(${objects} REUSE_FROM ${first})
  else()
    set(ours base/lists base/mapped base/refusal base/unicode base/wording engine/model/names
      engine/normal/problem engine/search/search)
    list(TRANSFORM ours REPLACE "(.+)" "${PROJECT_SOURCE_DIR}/\\1.hpp")
    target_precompile_headers(${objects} PRIVATE
      <fmt/core.h> <algorithm> <array> <atomic> <bit> <cassert> <charconv> <chrono> <cmath> <deque>
      <functional> <list> <map> <memory> <mutex> <numeric> <optional> <set> <span> <string>
      <unordered_map> <unordered_set> <variant> <vector> ${ours})
  endif()
  target_sources(${library} PRIVATE $<TARGET_OBJECTS:${objects}>)
endfunction()
