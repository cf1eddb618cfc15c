/* global addToLibrary, Module, HEAPU8, UTF8ToString */
// What the module asks of its worker, in the form that Emscripten's linker reads.
addToLibrary({
  pzl_tell__deps: ["$UTF8ToString"],
  pzl_tell__sig: "vpppp",
  pzl_tell: (kind, name, text, size) => {
    Module.onReport(UTF8ToString(kind), UTF8ToString(name), HEAPU8.subarray(text, text + size));
  },
});
