#!/usr/bin/env bash
# Installs each named package (wheel, deb, git) outside the checkout, and uses it there.
set -euo pipefail
root=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

works() {
  "$1" models | grep -q "$work/.*en-ja"
  label=$(echo 'I am busy.' | "$1" translate --formality informal | "$1" rewrite --to polite | "$1" detect)
  [[ $label == polite ]]
}

for package in "$@"; do
  if [[ $package == deb ]]; then
    dpkg-deb --extract "$root"/dist/teinei_*.deb deb
    works deb/usr/bin/teinei
  else
    /usr/bin/python3 -m venv "$package"
    sources=("$root"/dist/teinei-*.whl)
    [[ $package == wheel ]] || sources=("git+file://$root")
    "$package/bin/pip" install --quiet "${sources[@]}"
    works "$package/bin/teinei"
    "$package/bin/python" -c 'import teinei; assert teinei.Translator().translate("I am busy.", "polite").met'
  fi
  echo "$package works"
done
