# Writes the source file for pzl_embed.
file(READ ${OUTPUT}.list files)
string(STRIP "${files}" files)
list(LENGTH files count)
set(entries "")
foreach(file IN LISTS files)
  file(RELATIVE_PATH path ${ROOT} ${file})
  file(READ ${file} bytes HEX)
  string(LENGTH "${bytes}" digits)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  string(APPEND entries "  {\"${path}\", {\"${bytes}\", ${digits} / 2}},\n")
endforeach()
file(WRITE ${OUTPUT} "#include <array>
#include \"base/embedded.hpp\"
namespace pzl {
std::span<const EmbeddedFile> ${NAME}() {
  static constexpr std::array<EmbeddedFile, ${count}> files{{\n${entries}}};
  return files;
}
}
")
