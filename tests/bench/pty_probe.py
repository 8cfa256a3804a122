"""Runs a program on a Linux pseudo-terminal and measures its output."""

import os
import pty
import re
import select
import signal
import termios
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import pyte  # type: ignore[import]

ROW_COUNT = 24
TERM = "xterm-256color"


@dataclass(frozen=True)
class Response:
    """The output that followed some keys."""

    byte_count: int
    latency_seconds: float | None  # to the first byte; None if there was none


class _Screen(pyte.Screen):  # type: ignore[misc]
    def report_device_status(self, *args: int, **kwargs: bool) -> None:
        """Ignores status queries; pyte raises on the private ones."""


def _expand_sequences(output: bytes) -> bytes:
    """Replaces REP, SU and SD, which pyte lacks, with equivalent sequences."""
    output = re.sub(rb"([ -~])\x1b\[(\d+)b",
                    lambda match: match[1] * (int(match[2]) + 1), output)
    # ncurses sends SU at the bottom margin and SD at the top margin.
    output = re.sub(rb"\x1b\[(\d+)S",
                    lambda match: b"\x1bD" * int(match[1]), output)
    return re.sub(rb"\x1b\[(\d+)T",
                  lambda match: b"\x1bM" * int(match[1]), output)


def get_cpu_seconds(pid: int) -> float:
    return int(Path(f"/proc/{pid}/schedstat").read_text().split()[0]) / 1e9


class PtyProbe:
    """A child process on a pseudo-terminal, killed when the context exits.

    Emulation is deferred until get_text(), so it does not affect latencies.
    """

    def __init__(self, argv: Sequence[str], env: Mapping[str, str],
                 column_count: int) -> None:
        self.is_closed = False
        self._start_time = self._last_output_time = time.monotonic()
        self._pending_output = bytearray()
        self._screen = _Screen(column_count, ROW_COUNT)
        self._stream = pyte.ByteStream(self._screen)
        self.pid, self._master_fd = pty.fork()
        if self.pid == 0:
            try:
                termios.tcsetwinsize(0, (ROW_COUNT, column_count))
                os.execvpe(argv[0], list(argv), {**env, "TERM": TERM})
            finally:
                os._exit(127)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception_info: object) -> None:
        os.kill(self.pid, signal.SIGKILL)  # not yet reaped, so not reused
        os.waitpid(self.pid, 0)
        os.close(self._master_fd)

    def get_text(self) -> str:
        """Returns the emulated screen, without trailing spaces."""
        self._stream.feed(_expand_sequences(bytes(self._pending_output)))
        self._pending_output.clear()
        return "\n".join(line.rstrip() for line in self._screen.display)

    def send_keys(self, keys: str, idle_seconds: float = 0.05,
                  timeout: float = 2) -> Response:
        """Sends keys, then reads as wait_until_idle() does."""
        previous_size = len(self._pending_output)
        start_time = time.monotonic()
        os.write(self._master_fd, keys.encode())
        if not self._read_output(min(idle_seconds, timeout)):
            return Response(0, None)
        latency = self._last_output_time - start_time
        self.wait_until_idle(idle_seconds, timeout - latency)
        return Response(len(self._pending_output) - previous_size, latency)

    def wait_until_idle(self, idle_seconds: float, timeout: float = 2) -> None:
        """Reads until there is no output for idle_seconds, or timeout."""
        deadline = time.monotonic() + timeout
        while (remaining := deadline - time.monotonic()) > 0:
            if not self._read_output(min(idle_seconds, remaining)):
                break

    def wait_for_text(self, text: str, timeout: float = 5) -> float:
        """Returns the seconds from construction until text was displayed."""
        deadline = time.monotonic() + timeout
        while text not in self.get_text():
            if self.is_closed or time.monotonic() > deadline:
                raise TimeoutError(f"{text!r} was not displayed within "
                                   f"{timeout} s:\n{self.get_text()}")
            self._read_output(0.05)
            self.wait_until_idle(0.002, 0.05)
        return self._last_output_time - self._start_time

    def get_cpu_seconds(self) -> float:
        return get_cpu_seconds(self.pid)

    def get_peak_rss_kib(self) -> int:
        status_path = Path(f"/proc/{self.pid}/status")
        match = re.search(r"VmHWM:\s+(\d+)", status_path.read_text())
        if not match:
            raise RuntimeError(f"{status_path} has no VmHWM field")
        return int(match[1])

    def _read_output(self, timeout: float) -> bool:
        """Returns True if output arrived within timeout seconds."""
        if self.is_closed:
            return False
        if not select.select([self._master_fd], [], [], timeout)[0]:
            return False
        try:
            data = os.read(self._master_fd, 1 << 16)
        except OSError:  # Linux reports a closed slave as EIO.
            data = b""
        self.is_closed = not data
        if data:
            self._last_output_time = time.monotonic()
            self._pending_output += data
        return bool(data)
