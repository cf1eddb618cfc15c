# shellcheck shell=bash
# Installs packages and builds. It is sourced by ./run, tests/run and web/setup.sh, and writes only
# to stderr, so that the output of ./run is that of pzl.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# Debian's names.
build_packages=(g++ make cmake libboost-dev libfmt-dev tao-pegtl-dev
  nlohmann-json3-dev libpugixml-dev zlib1g-dev libutf8proc-dev libcadical-dev libnauty2-dev)
test_packages=(catch2 libsimde-dev python3 minizinc cadical qqwing parallel chromium vim)

# Installs those of the packages that are missing, saying so first. Without apt, it names them.
need_packages() {
  if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    if [[ ! -x $root/build/pzl ]]; then
      echo "pzl needs these packages, under whatever names your system gives them: $*" >&2
    fi
    return
  fi
  local package missing=() as_root=()
  for package; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      echo "Packages are missing. As root, run: apt-get install ${missing[*]}" >&2
      return 2
    fi
    as_root=(sudo)
  fi
  echo "Installing the missing packages with apt-get: ${missing[*]}" >&2
  "${as_root[@]}" apt-get update -qq </dev/null >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" </dev/null >&2
}

# build FOLDER TARGET [CMAKE OPTIONS...]. It shows the build's output only if that fails.
build() {
  local folder=$1 target=$2 log=$1/build.log
  shift 2
  [[ -x $folder/pzl || -f $folder/pzl.js ]] ||
    echo "Building pzl in $folder; the first time takes a few minutes." >&2
  mkdir -p "$folder"
  (
    # Runs that start together must not build over each other.
    if command -v flock >/dev/null; then flock 9; fi
    {
      if (($#)) || [[ ! -f $folder/cmake_install.cmake ]]; then
        cmake -S "$root" -B "$folder" "$@"
      fi && cmake --build "$folder" --target "$target" --parallel "$(getconf _NPROCESSORS_ONLN)"
    } </dev/null >"$log" 2>&1 || {
      cat "$log" >&2
      exit 4
    }
  ) 9>"$folder/build.lock"
}
