# Uses an installed pzl, or fetches one if PZL_GIT is the path or address of a clone.
cmake_minimum_required(VERSION 3.21)
project(queens LANGUAGES CXX)

if(PZL_GIT)
  include(FetchContent)
  FetchContent_Declare(pzl GIT_REPOSITORY ${PZL_GIT} GIT_TAG main)
  FetchContent_MakeAvailable(pzl)
else()
  find_package(pzl REQUIRED)
endif()

add_executable(queens queens.cpp)
target_link_libraries(queens PRIVATE pzl::pzl)
