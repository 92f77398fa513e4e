"""The `teinei` command. It lies outside the package, so that starting it loads no library twice."""

import os
import signal
import sys


def main() -> None:
    program = __file__.removesuffix("_command.py") + "/bin/teinei"
    # Python ignores it, and the program would inherit that.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    os.execv(program, ["teinei", *sys.argv[1:]])
