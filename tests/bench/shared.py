"""Measures a shared game of arena, with real clients on pseudo-terminals."""

import fcntl
import os
import pty
import random
import re
import select
import signal
import statistics
import struct
import sys
import tempfile
import termios
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from measure import BODYHOP
from pty_probe import get_cpu_seconds

KEY_INTERVAL_SECONDS = 0.2
# The letter that the status bar shows once the server has applied the key.
FLAG_LETTERS = {"l": b"R", "h": b"L"}


class Client:
    """A bodyhop process on an 80x24 terminal that only counts its output."""

    def __init__(self, directory: str, *arguments: str) -> None:
        self.byte_count = 0
        self.pid, self.master_fd = pty.fork()
        if self.pid == 0:
            try:
                termios.tcsetwinsize(0, (24, 80))
                os.execve(BODYHOP,
                          [BODYHOP, "--share-dir", directory, *arguments],
                          {"TERM": "xterm-256color", "LANG": "C.UTF-8"})
            finally:
                os._exit(127)

    def close(self) -> None:
        os.kill(self.pid, signal.SIGKILL)
        os.waitpid(self.pid, 0)
        os.close(self.master_fd)


def read_clients(clients: list[Client], seconds: float) -> None:
    """Reads all output that arrives within seconds."""
    clients_by_fd = {client.master_fd: client for client in clients}
    deadline = time.monotonic() + seconds
    while (timeout := deadline - time.monotonic()) > 0:
        for fd in select.select(list(clients_by_fd), [], [], timeout)[0]:
            clients_by_fd[fd].byte_count += len(os.read(fd, 1 << 16))


def press_random_keys(players: list[Client], clients: list[Client],
                      seconds: float) -> None:
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        for player in players:
            os.write(player.master_fd, random.choice("hjkl ").encode())
        read_clients(clients, KEY_INTERVAL_SECONDS)


def get_server_pid(directory: str) -> int:
    """Returns the holder of the game's lock, using Linux's struct flock."""
    flock_format = "hhqqi4x"
    with open(f"{directory}/g.lock") as file:
        reply = fcntl.fcntl(file, fcntl.F_GETLK,
                            struct.pack(flock_format, fcntl.F_WRLCK,
                                        0, 0, 0, 0))
    return int(struct.unpack(flock_format, reply)[4])


def get_rss_kib(pid: int) -> int:
    page_count = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
    return page_count * os.sysconf("SC_PAGE_SIZE") // 1024


def get_saved_tick(directory: str) -> tuple[int, float]:
    """Returns the tick in the latest save, and when it was written."""
    with open(f"{directory}/g.save") as file:
        match = re.search(r"^clock tick=(\d+)", file.read(), re.MULTILINE)
        return int(match[1]) if match else 0, os.fstat(file.fileno()).st_mtime


@contextmanager
def start_game(map_name: str, player_count: int,
               watcher_count: int = 0) -> Iterator[tuple[str, list[Client]]]:
    """Yields a new game's share directory and its clients, players first."""
    with tempfile.TemporaryDirectory() as directory:
        clients: list[Client] = []
        for i in range(player_count + watcher_count):
            role = [map_name, "--join"] if i < player_count else ["--watch"]
            clients.append(Client(directory, *role, "g", "--name", f"user{i}"))
            while clients[-1].byte_count < 500:
                read_clients(clients, 0.02)
        yield directory, clients
        for client in clients:
            client.close()
        while os.path.exists(f"{directory}/g.lock"):
            time.sleep(0.02)


def measure_latency(clients: list[Client]) -> None:
    """Prints the key latency in a game that has no other output."""
    for client in clients:
        os.write(client.master_fd, b".")
    read_clients(clients, 1)
    latencies = []
    for key in "lh" * 20:
        read_clients(clients, 0.25 + random.random() / 30)
        start_time = time.monotonic()
        os.write(clients[0].master_fd, key.encode())
        output = b""
        while FLAG_LETTERS[key] not in output:
            output += os.read(clients[0].master_fd, 1 << 16)
        latencies.append(time.monotonic() - start_time)
    print(f"8 players: median key to screen "
          f"{1000 * statistics.median(latencies):.1f} ms")


def measure_match(directory: str, clients: list[Client],
                  seconds: float) -> None:
    server_pid = get_server_pid(directory)
    start_cpu = get_cpu_seconds(server_pid)
    for client in clients:
        client.byte_count = 0
    press_random_keys(clients, clients, seconds)
    cpu_share = (get_cpu_seconds(server_pid) - start_cpu) / seconds
    byte_rate = max(client.byte_count for client in clients) / seconds
    print(f"8 players: server {cpu_share:.2%} of a core, "
          f"busiest terminal {byte_rate / 1000:.1f} kB/s")


def measure_full_game(directory: str, clients: list[Client],
                      seconds: float) -> None:
    server_pid = get_server_pid(directory)
    os.kill(clients[0].pid, signal.SIGSTOP)
    rss_samples, saves = [], []
    for _ in range(6):
        press_random_keys(clients[1:16], clients, seconds / 6)
        rss_samples.append(get_rss_kib(server_pid))
        saves.append(get_saved_tick(directory))
    rate = (saves[-1][0] - saves[0][0]) / (saves[-1][1] - saves[0][1])
    print(f"16 players, 32 watchers, one stopped: {rate:.1f} ticks/s, "
          f"server KiB {rss_samples}")


def main() -> None:
    seconds = float(sys.argv[1]) if len(sys.argv) > 1 else 60
    with start_game("arena", 8) as (directory, clients):
        measure_match(directory, clients, seconds / 4)
    with tempfile.NamedTemporaryFile("w", suffix=".map") as empty_map:
        print("#" * 12, *["#" + "." * 10 + "#"] * 9, "#" * 12, sep="\n",
              file=empty_map, flush=True)
        with start_game(empty_map.name, 8) as (_, clients):
            measure_latency(clients)
    with start_game("arena", 16, 32) as (directory, clients):
        measure_full_game(directory, clients, seconds)


if __name__ == "__main__":
    main()
