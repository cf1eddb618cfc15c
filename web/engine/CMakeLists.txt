# The playground's side of the verbs. Any compiler can check it, and Emscripten links it.
add_library(pzl_web STATIC EXCLUDE_FROM_ALL)
pzl_configure(pzl_web)
pzl_add_sources(pzl_web ${CMAKE_CURRENT_SOURCE_DIR})
pzl_strict_warnings(pzl_web)
target_compile_options(pzl_web PRIVATE $<$<CONFIG:Release>:-Oz>)
target_link_libraries(pzl_web PUBLIC pzl_cli)

if(EMSCRIPTEN)
  add_executable(pzl $<TARGET_OBJECTS:pzl_web>)
  target_link_libraries(pzl PRIVATE pzl_cli)
  set(imports ${CMAKE_CURRENT_SOURCE_DIR}/imports.js)
  # At -O1 the linker leaves out Binaryen's optimiser, which takes minutes. Its validator refuses a
  # constant index of 2^32 - 1, which Clang may fold into a branch that is never taken.
  target_link_options(pzl PRIVATE -O1 -g0 --no-entry --js-library=${imports}
    -sBINARYEN_EXTRA_PASSES=--no-validation -sEXPORT_ES6 -sENVIRONMENT=worker -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0 -sAUTO_NATIVE_LIBRARIES=0
    -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=8MB -sINITIAL_HEAP=8MB
    -sEXPORTED_FUNCTIONS=_pzl_argument,_pzl_call -sEXPORTED_RUNTIME_METHODS=HEAPU8)
  set_target_properties(pzl PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
    LINK_DEPENDS ${imports})
endif()
