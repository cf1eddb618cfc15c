# pzl's dependencies, for WebAssembly. web/setup.sh puts the sources in place.
set(PZL_LIBRARY_SOURCES ${PROJECT_BINARY_DIR}/sources CACHE PATH
    "Holds the folders cadical, fmtlib, nauty, pugixml, utf8proc and zlib")
set(PZL_LIBRARY_HEADERS /usr/include CACHE PATH "Holds the folders boost, nauty, nlohmann and tao")

# Sizes have 64 bits, as in every build that is cross-checked, so no product of them wraps round.
# The linker then narrows the addresses, since not every browser has wide ones.
add_compile_options(-sMEMORY64=2 -Wno-experimental -fwasm-exceptions)
add_link_options(-sMEMORY64=2 -Wno-experimental -Wno-version-check -fwasm-exceptions)

# The rest of that folder is for another processor.
set(headers ${PROJECT_BINARY_DIR}/headers)
file(MAKE_DIRECTORY ${headers})
foreach(name boost nlohmann tao)
  file(CREATE_LINK ${PZL_LIBRARY_HEADERS}/${name} ${headers}/${name} SYMBOLIC)
endforeach()

# One of nauty's headers is generated, and may lie in a folder for the processor. It suits any with
# 64-bit sizes.
file(GLOB nauty_headers ${PZL_LIBRARY_HEADERS}/nauty/*.h ${PZL_LIBRARY_HEADERS}/*/nauty/nauty.h)
file(COPY ${nauty_headers} DESTINATION ${headers}/nauty)

enable_language(C)
set(from ${PZL_LIBRARY_SOURCES})
file(GLOB cadical ${from}/cadical/src/*.cpp)
list(FILTER cadical EXCLUDE REGEX "/(cadical|mobical|ccadical|ipasir)\\.cpp$")
set(zlib adler32 crc32 inffast inflate inftrees zutil)
list(TRANSFORM zlib REPLACE "(.+)" "${from}/zlib/\\1.c")
set(nauty naugraph naurng nausparse nautil nauty schreier)
list(TRANSFORM nauty REPLACE "(.+)" "${from}/nauty/\\1.c")

add_library(pzl_libraries STATIC ${cadical} ${nauty} ${zlib}
  ${from}/pugixml/src/pugixml.cpp
  ${from}/fmtlib/src/format.cc ${from}/utf8proc/utf8proc.c)
target_include_directories(pzl_libraries SYSTEM PUBLIC ${headers} ${from}/cadical/src
  ${from}/fmtlib/include ${from}/pugixml/src ${from}/utf8proc ${from}/zlib)
target_include_directories(pzl_libraries SYSTEM PRIVATE ${headers}/nauty)
target_compile_definitions(pzl_libraries PRIVATE NBUILD QUIET NTRACING NUNLOCKED PUGIXML_NO_XPATH)
target_compile_options(pzl_libraries PRIVATE -O2 -w)
# One unit compiles several times as fast. These two files repeat a name of the others.
list(FILTER cadical EXCLUDE REGEX "/(internal|probe)\\.cpp$")
set_source_files_properties(${cadical} PROPERTIES UNITY_GROUP cadical)
set_target_properties(pzl_libraries PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)

target_link_libraries(pzl_dependencies INTERFACE pzl_libraries)
target_compile_definitions(pzl_dependencies INTERFACE BOOST_NO_CXX98_FUNCTION_BASE)
