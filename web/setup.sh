# shellcheck shell=bash
# Installs what the playground needs, and builds it. It is sourced by web/run and .ci/run.

source "$(dirname "${BASH_SOURCE[0]}")/../packaging/setup.sh"

web_build=$root/build-web
web_tools=${XDG_CACHE_HOME:-$HOME/.cache}/pzl
web_libraries=(cadical fmtlib nauty pugixml utf8proc zlib)

# need_conda_package NAME VERSION installs it in a folder of its own under $web_tools.
need_conda_package() {
  local prefix=$web_tools/$1-$2
  [[ -f $prefix/installed ]] && return
  if ! command -v micromamba >/dev/null; then
    echo "The playground needs Emscripten 4 on the PATH, or micromamba to install it." >&2
    return 2
  fi
  echo "Installing $1 from conda-forge in $prefix." >&2
  micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge \
    "$1=$2" </dev/null >&2
  touch "$prefix/installed"
}

# Debian's Emscripten is too old for C++20's ranges. The Binaryen that comes with conda-forge's is
# too old to narrow 64-bit addresses.
need_emscripten() {
  command -v emcmake >/dev/null && return
  need_conda_package emscripten 4.0.9
  need_conda_package binaryen 121
  export EM_BINARYEN_ROOT=$web_tools/binaryen-121
  # Last, since it has a compiler and a Python of its own.
  PATH=$PATH:$web_tools/emscripten-4.0.9/bin
}

# The libraries that are more than headers must be compiled for WebAssembly too. Their sources come
# from the system's own apt mirror, through a list of our own that needs no root.
need_library_sources() {
  local sources=$web_build/sources apt=$web_build/apt release archive
  (cd "$sources" && ls -d "${web_libraries[@]}") &>/dev/null && return
  echo "Fetching the sources of these libraries with apt-get: ${web_libraries[*]}" >&2
  rm -rf "$apt"
  mkdir -p "$apt/lists/partial" "$apt/parts" "$apt/sources"
  release=$(source /etc/os-release && echo "$VERSION_CODENAME")
  apt-get indextargets --no-release-info --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' \
    "Release: $release" | sort -u >"$apt/parts/sources.list"
  local options=(-qq -o Dir::Etc::SourceList=/dev/null -o "Dir::Etc::SourceParts=$apt/parts"
    -o "Dir::State::Lists=$apt/lists" -o "Dir::Cache=$apt/cache")
  apt-get "${options[@]}" update >&2
  (cd "$apt" && apt-get "${options[@]}" source --download-only "${web_libraries[@]}" >&2)
  for archive in "$apt"/*.orig.tar.{gz,bz2,xz}; do
    [[ -f $archive ]] || continue
    local name=${archive##*/}
    tar --extract --file "$archive" --strip-components 1 --one-top-level="$apt/sources/${name%%_*}"
  done
  rm -rf "$sources"
  mv "$apt/sources" "$sources"
  rm -rf "$apt"
}

need_web_packages() {
  [[ $root/web/node_modules -nt $root/web/package-lock.json ]] ||
    npm ci --prefix "$root/web" --prefer-offline --no-audit --no-fund --silent >&2
}

need_web_tools() {
  need_packages "${build_packages[@]}" python3 bzip2 xz-utils
  need_emscripten
  need_library_sources
  need_web_packages
}

# build_playground [CMAKE OPTIONS...] leaves the site in build-web/site.
build_playground() {
  local emscripten
  emscripten=$(em-config EMSCRIPTEN_ROOT)
  CMAKE_TOOLCHAIN_FILE=$emscripten/cmake/Modules/Platform/Emscripten.cmake \
    build "$web_build" pzl "$@"
  node "$root/web/build.mjs" "$web_build" "$web_build"/sources/*/LICENSE* \
    "$web_build"/sources/nauty/COPYRIGHT /usr/share/common-licenses/Apache-2.0 \
    "$emscripten"/{LICENSE,system/lib/libc/musl/COPYRIGHT} \
    /usr/share/doc/{nlohmann-json3-dev,tao-pegtl-dev}/copyright
}
