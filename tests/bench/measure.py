"""Runs ./bodyhop and measures its resource usage."""

import json
import os
import subprocess
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pty_probe import PtyProbe

BODYHOP = str(Path("bodyhop").resolve())
MIXED_SPECIES = ("rat", "bird", "robot", "zombie")
THREE_RULES = ("rule stalk hurt sees=enemy -> flee=enemy\n"
               "rule stalk sees=enemy -> chase=enemy\n"
               "rule stalk -> as=wander\n")


@dataclass(frozen=True)
class RunResult:
    output: str
    cpu_seconds: float  # includes child processes
    wall_seconds: float
    peak_mib: float

    def parse_summary(self) -> dict[str, Any]:
        return dict(json.loads(self.output.splitlines()[-1]))


def run_command(*arguments: object, program: str = BODYHOP,
                output_path: Path | None = None) -> RunResult:
    """Runs program and raises on failure. output_path receives its stdout."""
    command = [program, *map(str, arguments)]
    with (output_path.open("w+")
          if output_path else tempfile.TemporaryFile("w+")) as output:
        start = time.monotonic()
        child = subprocess.Popen(command, stdout=output,
                                 stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(child.pid, 0)
        wall_seconds = time.monotonic() - start
        child.returncode = os.waitstatus_to_exitcode(status)
        if child.returncode:
            raise subprocess.CalledProcessError(child.returncode, command)
        output.seek(0)
        return RunResult(output.read(1 << 20), usage.ru_utime + usage.ru_stime,
                         wall_seconds, usage.ru_maxrss / 1024)


def start_on_pty(argv: Sequence[object], column_count: int = 80,
                 **env: str) -> PtyProbe:
    """Starts argv on a pseudo-terminal, with env added to PATH and LANG."""
    return PtyProbe([str(argument) for argument in argv], env={
        "PATH": os.environ["PATH"],
        "LANG": "C.UTF-8",
        **env
    }, column_count=column_count)


def write_open_map(directory: Path, width: int, height: int) -> Path:
    """Writes an empty walled map and returns its path.

    Rows are streamed because a child's ru_maxrss is at least this process's
    resident size at the fork.
    """
    path = directory / f"open-{width}x{height}.map"
    with path.open("w") as file:
        for y in range(height):
            interior_glyph = "#" if y in (0, height - 1) else "."
            file.write("#" + interior_glyph * (width - 2) + "#\n")
    return path
