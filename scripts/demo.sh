#!/usr/bin/env bash
# Translates a few sentences at each level, and labels each translation with the detector.
set -euo pipefail
teinei=$1

for sentence in "Please wait here." "I will call you tomorrow." "Did you read the book?" \
  "Can you show me the way?"; do
  printf '\n%s\n' "$sentence"
  for level in informal polite formal; do
    translation=$("$teinei" translate --formality "$level" <<<"$sentence")
    printf '  asked %-9s detected %-9s %s\n' "$level" "$("$teinei" detect <<<"$translation")" "$translation"
  done
done
