find_package(Catch2 REQUIRED)
find_package(Python3 REQUIRED COMPONENTS Interpreter)

# One Catch2 program per folder under unit/, named for the part of the source that it tests.
file(GLOB folders CONFIGURE_DEPENDS LIST_DIRECTORIES true unit/*)
foreach(folder IN LISTS folders)
  get_filename_component(name ${folder} NAME)
  add_executable(test_${name})
  pzl_add_sources(test_${name} ${folder})
  pzl_configure(test_${name})
  # Test code is slow to optimise and quick to run.
  target_compile_options(test_${name} PRIVATE -O0)
  target_compile_definitions(test_${name} PRIVATE PZL_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_link_libraries(test_${name} PRIVATE pzl_verbs Catch2::Catch2WithMain)
  add_test(NAME unit.${name} COMMAND test_${name})
endforeach()

# The library's tests see its installed header and nothing else of pzl.
add_executable(test_api api/library.cpp)
pzl_configure(test_api)
target_link_libraries(test_api PRIVATE pzl::pzl Catch2::Catch2WithMain Threads::Threads)
add_test(NAME unit.api COMMAND test_api)

# One test per Python module under system/. They drive the program that $PZL names.
file(GLOB modules CONFIGURE_DEPENDS system/test_*.py)
foreach(module IN LISTS modules)
  get_filename_component(name ${module} NAME_WE)
  string(REPLACE test_ system. test ${name})
  add_test(NAME ${test} COMMAND Python3::Interpreter -B -m unittest ${name}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/system)
  set_tests_properties(${test} PROPERTIES ENVIRONMENT PZL=$<TARGET_FILE:pzl> TIMEOUT 900)
endforeach()
