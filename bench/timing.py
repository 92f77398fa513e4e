"""Times whole processes."""

import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path


@dataclass
class Cost:
    seconds: float
    megabytes: float
    output: str


def measure(command: str, runs: int = 3) -> Cost:
    """The fastest of a few runs of a shell command, and the peak memory of its largest process."""
    costs = []
    with tempfile.TemporaryDirectory() as folder:
        peak, output = Path(folder, "peak"), Path(folder, "output")
        for _ in range(runs):
            timed = ["/usr/bin/time", "-q", "-f", "%M", "-o", str(peak), "sh", "-c", command]
            with output.open("wb") as sink:
                start = time.perf_counter()
                result = subprocess.run(timed, stdout=sink, stderr=subprocess.PIPE)
                seconds = time.perf_counter() - start
            # Linters exit with 1 when they find something.
            if result.returncode > 1:
                raise RuntimeError(result.stderr.decode())
            with output.open(errors="replace") as written:
                costs.append(Cost(seconds, int(peak.read_text()) / 1024, written.read(1 << 24)))
    return min(costs, key=lambda cost: cost.seconds)


def save(path: Path, rows: list[str]) -> Path:
    path.write_text("".join(row + "\n" for row in rows))
    return path
