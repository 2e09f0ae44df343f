# shellcheck shell=bash
# Sourced by the other scripts: installs what is missing, and builds.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$root/build

# An entry is PACKAGE, or PACKAGE:COMMAND where that command, from any source, will do.
build_packages=(
  g++:g++ cmake:cmake ninja-build:ninja ccache:ccache pkg-config:pkg-config esbuild libjs-katex
  libjs-codemirror libjs-cryptojs
  libarchive-dev libboost-dev libboost-filesystem-dev libboost-program-options-dev
  libboost-regex-dev libcsv-dev libcurl4-openssl-dev libdtl-dev libfmt-dev libicu-dev
  libkainjow-mustache-dev libmd4c-dev libnats-dev libpugixml-dev libseccomp-dev
  libsqlite3-dev libssl-dev libtomlplusplus-dev libutf8proc-dev libyaml-cpp-dev nlohmann-json3-dev
  tzdata
)

is_installed() {
  if [[ $1 == *:* ]]; then
    command -v "${1#*:}" >/dev/null
  else
    [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$1" 2>/dev/null) == installed ]]
  fi
}

install_packages() {
  # Elsewhere than on Debian and Ubuntu, CMake names what is missing.
  command -v apt-get >/dev/null || return 0
  local entry missing=() as_root=()
  for entry in "$@"; do
    is_installed "$entry" || missing+=("${entry%%:*}")
  done
  ((${#missing[@]} > 0)) || return 0
  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      echo "There is no sudo here. As root, run: apt-get install ${missing[*]}" >&2
      exit 3
    fi
    as_root=(sudo)
  fi
  echo "Installing ${missing[*]}" >&2
  # One unreachable source must not stop us: the install says if a package cannot be had.
  "${as_root[@]}" apt-get update -qq >&2 </dev/null || true
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2 </dev/null || exit 3
}

# configure [OPTION...]
configure() {
  local generator=()
  [[ -e $build/CMakeCache.txt ]] || ! command -v ninja >/dev/null || generator=(-G Ninja)
  cmake -S "$root" -B "$build" --log-level=WARNING "${generator[@]}" "$@" >&2 </dev/null || exit 3
}

# build_target TARGET. Silent if there is nothing to do; standard output stays the caller's.
build_target() {
  # Relative paths let clones in different folders share ccache's results.
  export CCACHE_BASEDIR=$root
  cmake --build "$build" --parallel "$(nproc)" --target "$1" </dev/null |
    sed --unbuffered '/no work to do\|Re-checking globbed/d' >&2
  ((PIPESTATUS[0] == 0)) || exit 3
}

# Two scripts must not build in one folder at once. The lock ends with unlock_build.
lock_build() {
  mkdir -p "$build"
  exec 9>"$build/.lock"
  flock 9
}

unlock_build() {
  exec 9>&-
}

# set_up_judge TARGET: enough to run it on the shipped problems.
set_up_judge() {
  install_packages "${build_packages[@]}" python3:python3
  lock_build
  [[ -e $build/build.ninja || -e $build/Makefile ]] || configure
  build_target "$1"
  unlock_build
}

# set_up_tests TARGET: the tests too, with warnings as errors.
set_up_tests() {
  # Ubuntu has its browsers only as snaps. Without a browser, the pages' tests say so and are skipped.
  local browser=()
  ! grep -qsx ID=debian /etc/os-release || browser=(chromium:chromium firefox-esr:firefox-esr)
  install_packages "${build_packages[@]}" libgtest-dev libgmock-dev librapidcheck-dev \
    libvalijson-dev python3:python3 default-jdk-headless:javac nodejs:node zsh:zsh groff-base:groff \
    nats-server "${browser[@]}"
  lock_build
  configure -DJUDGE_BUILD_TESTS=ON -DJUDGE_WERROR=ON
  build_target "$1"
  unlock_build
}

# set_up_languages: the tools that only the tests of each language and of printing need, and their PATH.
set_up_languages() {
  install_packages pypy3:pypy3 rustc:rustc golang-go:go kotlin:kotlinc mono-mcs:mcs fp-compiler:fpc \
    node-typescript:tsc python3-numpy poppler-utils:pdftocairo fonts-nanum
  # Debian has no Python 2. With no micromamba either, its test says so and is skipped.
  local tools=$build/tools
  mkdir -p "$tools/bin"
  PATH=$tools/bin:$PATH
  if ! python2 -V &>/dev/null && command -v micromamba >/dev/null; then
    echo "Installing Python 2" >&2
    micromamba create --yes --quiet --prefix "$tools/python2" \
      --override-channels --channel conda-forge python=2.7 >&2 </dev/null || exit 3
    ln -sf ../python2/bin/python2 "$tools/bin/python2"
  fi
  # Nor has it Typst, which prints statements.
  if ! typst --version &>/dev/null && command -v micromamba >/dev/null; then
    echo "Installing Typst" >&2
    micromamba create --yes --quiet --prefix "$tools/typst" \
      --override-channels --channel conda-forge 'typst>=0.14' >&2 </dev/null || exit 3
    ln -sf ../typst/bin/typst "$tools/bin/typst"
  fi
  # The distribution's Python has numpy, and no shim such as pyenv's for each judge to wait for.
  # Through a link it would take the build folder for its own.
  if [[ -x /usr/bin/python3 && ! -e $tools/bin/python3 ]]; then
    printf '#!/bin/sh\nexec /usr/bin/python3 "$@"\n' >"$tools/bin/python3"
    chmod +x "$tools/bin/python3"
  fi
}
