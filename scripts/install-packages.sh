#!/usr/bin/env bash
# Installs the Debian packages of each named group that are still missing.
set -euo pipefail

declare -A groups=(
  [build]="g++ cmake ninja-build pkg-config libarchive-dev libcld2-dev libcli11-dev libdnnl-dev libfmt-dev
    libhwy-dev libicu-dev libmecab-dev libopenblas0-openmp libsentencepiece-dev libtbb-dev
    libtorch-dev mecab-ipadic-utf8 nlohmann-json3-dev libexpat1-dev libmd4c-dev
    libtomlplusplus-dev libyaml-dev libcurl4-openssl-dev libmicrohttpd-dev libsqlitecpp-dev
    libsqlite3-dev python3-dev python3-venv"
  [test]="clang-format-16 clang-tidy-16 libgmock-dev libgtest-dev libomp-16-dev librapidcheck-dev
    gettext git libxml2-utils patch python3-torch pybind11-dev chromium
    chromium-driver"
  [node]="nodejs npm"
  [deb]="dpkg-dev file"
  [bench]="fasttext mecab time wrk"
)

if ! command -v dpkg-query >/dev/null; then
  echo "This is not Debian: install the equivalents of the packages in $0 yourself." >&2
  exit 0
fi
missing=()
for group in "$@"; do
  for package in ${groups[$group]}; do
    status=$(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null || true)
    [[ $status == installed ]] || missing+=("$package")
  done
done
((${#missing[@]} > 0)) || exit 0

as_root=()
((EUID == 0)) || as_root=(sudo)
echo "Installing ${missing[*]}" >&2
"${as_root[@]}" apt-get update -qq
"${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
  apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
