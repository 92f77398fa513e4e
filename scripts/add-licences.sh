#!/usr/bin/env bash
# Writes a wheel into a folder, with Debian's licence text for each library in it.
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
wheel unpack --dest "$work" "$1"
licences=$(echo "$work"/*/*.dist-info)/licenses

packages=()
for library in "$work"/*/teinei.libs/*; do
  # auditwheel puts a hash into each name.
  name=$(basename "$library" | sed -E 's/-[0-9a-f]{8}\././')
  packages+=("$(dpkg --search "*/$name" | head -1 | cut -d: -f1)")
done
for package in "${packages[@]}"; do
  cp "/usr/share/doc/$package/copyright" "$licences/$package"
done
cp -rL /usr/share/common-licenses "$licences"
mkdir -p "$2"
wheel pack --dest-dir "$2" "$work"/*/
