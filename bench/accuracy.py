"""Prints the accuracy figures of docs/figures.md: python3 -m bench.accuracy DATA [PART...]"""

import sys
from pathlib import Path

from bench import (
    audit_accuracy,
    augmentation_gain,
    check_accuracy,
    rule_accuracy,
    style_accuracy,
    translation_accuracy,
)

PARTS = {
    "japanese": rule_accuracy.japanese,
    "rewriting": rule_accuracy.rewriting,
    "address": rule_accuracy.address,
    "style": style_accuracy.main,
    "check": check_accuracy.main,
    "audit": audit_accuracy.main,
    "translation": translation_accuracy.main,
    "augmentation": augmentation_gain.main,
}

if __name__ == "__main__":
    for part in sys.argv[2:] or PARTS:
        PARTS[part](Path(sys.argv[1]))
