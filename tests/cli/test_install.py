import subprocess
from pathlib import Path

from cli import ROOT, TEINEI


def test_the_installed_library_builds_the_example(tmp_path):
    def call(*command):
        return subprocess.check_output(command, text=True, cwd=tmp_path)

    call("cmake", "--install", Path(TEINEI).parent, "--prefix", tmp_path / "prefix")
    assert str(tmp_path / "prefix/share") in call("prefix/bin/teinei", "models")
    call(
        "cmake",
        "-G",
        "Ninja",
        "-S",
        ROOT / "examples/cpp",
        f"-DCMAKE_PREFIX_PATH={tmp_path}/prefix",
    )
    call("cmake", "--build", ".")
    assert call("./example").endswith(" polite\n")
