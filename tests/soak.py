#!/usr/bin/env python3
"""Send random keys, resizes and signals to bodyhop on a pseudo-terminal.

Rounds cover the dungeon, every built-in world and campaign, replays and shared
games. Some start from a state that the pilot has reached, since random keys
rarely get to a shrine, an ally or the rival. Fails on a crash of a client or a
server, a sanitizer report, a hang, unrestored terminal modes or a save that
fails to load. Build with the sanitizers to detect memory errors.
"""

import argparse
import ctypes
import fcntl
import json
import os
import random
import re
import select
import signal
import struct
import subprocess
import sys
import tempfile
import termios
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

HANG_TIMEOUT_SECONDS = 30.0
ROUNDS_PER_HOME = 20

TERM_VALUES = [
    "xterm-256color", "xterm-256color", "xterm-kitty", "screen", "linux",
    "vt100"
]
MIND_OPTIONS = ["player=pilot", "all=keyboard", "all=wander", "rat=pilot"]
TERMINATION_SIGNALS = [signal.SIGHUP, signal.SIGINT, signal.SIGTERM]
ARROW_KEYS = [
    b"\033" + mode + bytes([final_byte]) for mode in (b"[", b"O")
    for final_byte in b"ABCD"
]
SPECIAL_KEYS = [
    b"\t", b"\r", b"\033", b"\177", b"\f", b"\023", b"\033[5~", b"\033[6~",
    b"\033[1;2C", b"\033[200~qq\033[201~", b"\033[", "\u0446".encode()
]
FREQUENT_KEYS = [bytes([key]) for key in b"\t\r\r xxxep.+wasd[]<>"]
PRINTABLE_KEYS = [bytes([key]) for key in range(32, 127) if key != ord("q")]
PRINTABLE_KEYS += [b"q "]  # "qq" would quit most rounds early
PRIVATE_MODE_PATTERN = re.compile(rb"\033\[\?([\d;]+)([hl])")
PLAYER_NAMES = ["ann", "bob", "cy", "dee"]
DEFAULT_MODE_STATES = {b"25": b"h", b"7": b"h"}  # cursor visible, autowrap on
PR_SET_CHILD_SUBREAPER = 36
# A client of a shared game exits with status 1 after these messages.
EXPECTED_REFUSALS = [
    b"the last player has left", b"cannot join a game whose outcome"
]
# Patterns that identify a feature in the text of a save.
FEATURE_PATTERNS = {
    "dungeon": r"^progress .* last-depth=",
    "shrine taken": r"^spirit .*\b(perks|spare)=",
    "ally": r"^actor .* ally-seconds=",
    "rival": r"^spirit .* rival=yes",
    "later campaign level": r"^progress depth=.* levels="
}


class SoakError(Exception):
    """A failed check on the program under test."""


class Session:
    """One run of the program, and the terminal that it runs on."""

    client_pids: set[int] = set()  # of every session; each is a session id

    def __init__(self, command: list[str], env: dict[str, str],
                 rng: random.Random) -> None:
        self.rng = rng
        self.output = bytearray()
        self.replies = {b"\033[5n": b"\033[0n", b"\033[c": b"\033[?62c"}
        if rng.random() < 0.3:
            self.replies = {b"\033[?u": b"\033[?15u", **self.replies}
        self.master_fd, self.slave_fd = os.openpty()
        os.set_blocking(self.master_fd, False)
        self.resize_window(24, 80)
        self.original_termios = termios.tcgetattr(self.slave_fd)
        self.process = subprocess.Popen(
            command, env=env, cwd=env["HOME"], start_new_session=True,
            stdin=self.slave_fd, stdout=self.slave_fd, stderr=self.slave_fd,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0))
        self.client_pids.add(self.process.pid)

    def close(self) -> None:
        self.process.kill()
        self.process.wait()
        os.close(self.master_fd)
        os.close(self.slave_fd)

    def is_running(self) -> bool:
        return self.process.poll() is None

    def resize_window(self, rows: int, columns: int) -> None:
        fcntl.ioctl(self.master_fd, termios.TIOCSWINSZ,
                    struct.pack("4H", rows, columns, 0, 0))

    def send_keys(self, keys: bytes) -> None:
        if select.select([], [self.master_fd], [], 0)[1]:
            os.write(self.master_fd, keys)

    def read_output(self, seconds: float) -> bool:
        """Read output and reply to its queries. Return False on timeout."""
        if not select.select([self.master_fd], [], [], seconds)[0]:
            return False
        chunk = os.read(self.master_fd, 1 << 16)
        self.output += chunk
        for query, reply in self.replies.items():
            self.send_keys(reply * chunk.count(query))
        return True

    def assert_responsive(self) -> None:
        """Require output in response to Ctrl-L, which redraws in any mode."""
        deadline = time.monotonic() + HANG_TIMEOUT_SECONDS
        while self.is_running():
            self.send_keys(b"\021\f")  # Ctrl-Q undoes a pending Ctrl-S
            if self.read_output(0.1):
                return
            if time.monotonic() > deadline:
                raise SoakError(f"no output for {HANG_TIMEOUT_SECONDS} s "
                                "after Ctrl-L")

    def choose_key(self) -> bytes:
        rng = self.rng
        mouse_report = b"\033[<%d;%d;%d%c" % (rng.choice([
            0, 0, 2, 32, 64, 65
        ]), rng.randint(0, 90), rng.randint(0, 30), rng.choice(b"MMm"))
        kitty_event = b"\033[%d;1:%du" % (rng.choice(b"wasd e"),
                                          rng.randint(1, 3))
        non_ascii_byte = bytes([rng.randint(128, 255)])
        return rng.choice(
            rng.choices([
                FREQUENT_KEYS, PRINTABLE_KEYS, ARROW_KEYS, SPECIAL_KEYS,
                [mouse_report, kitty_event, non_ascii_byte]
            ], [4, 6, 3, 1, 2])[0])

    def inject_event(self) -> None:
        rng = self.rng
        sample = rng.random()
        if sample < 0.01:
            self.resize_window(rng.randint(1, 14), rng.randint(1, 44))
            self.read_output(0.02)
            self.send_keys(self.choose_key())
        if sample < 0.03:
            self.resize_window(rng.randint(12, 70), rng.randint(40, 240))
        elif sample < 0.035:
            stop_signal = rng.choice([signal.SIGTSTP, signal.SIGSTOP])
            self.process.send_signal(stop_signal)
            self.read_output(0.02)
        else:
            self.send_keys(self.choose_key() * rng.choice([1, 1, 1, 1, 2, 8]))
        self.read_output(rng.choice([0, 0, 0.002, 0.04]))
        self.resume_if_stopped()

    def resume_if_stopped(self) -> None:
        """Send SIGCONT if the process is stopped."""
        if self.is_running() and os.waitid(
                os.P_PID, self.process.pid,
                os.WEXITED | os.WSTOPPED | os.WNOHANG | os.WNOWAIT):
            self.process.send_signal(signal.SIGCONT)

    def wait_for_first_frame(self) -> None:
        """Wait for the key hints, which are the last row of a frame."""
        deadline = time.monotonic() + HANG_TIMEOUT_SECONDS
        while self.is_running() and b"help" not in self.output:
            self.read_output(0.1)
            if time.monotonic() > deadline:
                raise SoakError(
                    f"no frame for {HANG_TIMEOUT_SECONDS} s after start")

    def run_for(self, seconds: float) -> None:
        deadline = time.monotonic() + seconds
        while self.is_running() and time.monotonic() < deadline:
            self.inject_event()
        self.process.send_signal(signal.SIGCONT)
        self.assert_responsive()
        if self.rng.random() < 0.3:
            self.send_keys(b" qq")
            self.read_output(0.5)
        exit_signal = self.rng.choice(TERMINATION_SIGNALS)
        self.process.send_signal(exit_signal)
        deadline = time.monotonic() + HANG_TIMEOUT_SECONDS
        while self.read_output(0.02) or self.is_running():
            self.resume_if_stopped()
            if time.monotonic() > deadline:
                raise SoakError(f"still running {HANG_TIMEOUT_SECONDS} s "
                                f"after {exit_signal.name}")
        while self.read_output(0):
            pass

    def check_exit_state(self) -> None:
        status = self.process.returncode
        is_refused = status == 1 and any(message in self.output
                                         for message in EXPECTED_REFUSALS)
        if (status != 0 and -status not in TERMINATION_SIGNALS
                and not is_refused):
            last_output = bytes(self.output.rpartition(b"\033")[2][:600])
            raise SoakError(
                f"exit status {status}; last output: {last_output!r}")
        if termios.tcgetattr(self.slave_fd) != self.original_termios:
            raise SoakError(f"termios was not restored to "
                            f"{self.original_termios[:4]}")
        modes = {
            mode: state
            for group, state in PRIVATE_MODE_PATTERN.findall(self.output)
            for mode in group.split(b";")
        }
        for mode, state in modes.items():
            if state != DEFAULT_MODE_STATES.get(mode, b"l"):
                raise SoakError(
                    f"private mode {mode.decode()} was not restored")
        if self.output.rfind(b"\033[>15u") > self.output.rfind(b"\033[<u"):
            raise SoakError("kitty keyboard flags were not popped")


def run_batch(command: list[str], env: dict[str, str]) -> str:
    result = subprocess.run(command, env=env, cwd=env["HOME"], text=True,
                            capture_output=True,
                            timeout=HANG_TIMEOUT_SECONDS * 4)
    if result.returncode != 0:
        raise SoakError(f"{' '.join(command)} exited with status "
                        f"{result.returncode}: {result.stderr}")
    return result.stdout


def list_built_in_maps(program: str, env: dict[str, str]) -> list[str]:
    section = run_batch([program, "--list"], env).split("\n\n")[0]
    return re.findall(r"^  (\S+)", section, re.MULTILINE)


def choose_game_options(maps: list[str], rng: random.Random) -> list[str]:
    seed = ["--seed", str(rng.randrange(10000))]
    level_options = ["--level", str(rng.randint(1, 8)), *seed]
    candidates: list[list[str]] = [[], seed, level_options]
    game_options = rng.choice(candidates + [[rng.choice(maps), *seed]] * 4)
    for extra_options in (["--fog"], ["--mind", rng.choice(MIND_OPTIONS)]):
        if game_options and rng.random() < 0.2:
            game_options = game_options + extra_options
    return game_options


def write_advanced_world(program: str, env: dict[str, str],
                         rng: random.Random) -> list[str]:
    """Run the pilot for a random time, and return arguments that continue."""
    candidates: list[tuple[list[str], int]] = [
        ([], 12000), ([], 12000), (["--level", "8"], 1500), (["puzzles"], 3000)
    ]
    game_options, max_ticks = rng.choice(candidates)
    tick_count = rng.randrange(max_ticks)
    command = [
        program, *game_options, "--seed",
        str(rng.randrange(10000)), "--headless", "--write", "advanced.world",
        "--force", "--ticks"
    ]
    while True:
        summary = json.loads(run_batch([*command, str(tick_count)], env))
        if summary["outcome"] == "running":
            return ["advanced.world"]
        tick_count = min(tick_count, summary["ticks"]) * 3 // 4


def choose_arguments(program: str, env: dict[str, str],
                     rng: random.Random) -> list[str]:
    if rng.random() < 0.3:
        game_options = write_advanced_world(program, env, rng)
        game_options += rng.choice([[], ["--mind", "player=pilot"]])
    else:
        game_options = choose_game_options(list_built_in_maps(program, env),
                                           rng)
    sample = rng.random()
    if sample < 0.15:
        run_batch([
            program, *game_options, "--headless", "--ticks", "900", "--record",
            "headless.rec"
        ], env)
        return ["--replay", "headless.rec"]
    if sample < 0.3 and any(Path(env["HOME"]).rglob("saves/*.save")):
        return ["--resume"]
    if sample < 0.45:
        return [*game_options, "--turns"]
    record_options = ["--record", "live.rec", "--force"]
    return game_options + (record_options if sample > 0.8 else [])


def choose_shared_game(program: str, env: dict[str, str],
                       rng: random.Random) -> list[list[str]]:
    """Return the arguments of two or three players, and perhaps a watcher."""
    games: list[list[str]] = [[], [], ["arena"], ["puzzles"], ["meadow"]]
    game_options = rng.choice(games)
    game_name = f"soak-{''.join(game_options)}"
    if rng.random() < 0.4:
        game_options = write_advanced_world(program, env, rng)
        game_name = f"soak-{rng.randrange(10**9)}"
    clients = [[*game_options, "--join", game_name, "--name", name]
               for name in rng.sample(PLAYER_NAMES, rng.randint(2, 3))]
    return clients + [["--watch", game_name]] * rng.randint(0, 1)


def run_sessions(commands: list[list[str]], env: dict[str, str],
                 rng: random.Random) -> None:
    """Run the commands concurrently, each on its own terminal."""
    sessions: list[Session] = []
    try:
        for command in commands:
            sessions.append(Session(command, env, random.Random(rng.random())))
            sessions[-1].wait_for_first_frame()
        durations = [rng.uniform(1, 8) for _ in sessions]
        with ThreadPoolExecutor(len(sessions)) as executor:
            list(executor.map(Session.run_for, sessions, durations))
        for session in sessions:
            session.check_exit_state()
    finally:
        for session in sessions:
            session.close()


def check_files(program: str, env: dict[str, str], min_mtime: float,
                feature_counts: Counter[str]) -> None:
    """Load each file written since min_mtime, and count saves by feature."""
    home = Path(env["HOME"])
    for path in [
            *home.rglob("*.save"), *home.rglob("*.world"),
            *home.glob("live.rec")
    ]:
        if path.stat().st_mtime >= min_mtime:
            replay_option = ["--replay"] if path.name == "live.rec" else []
            run_batch([program, *replay_option, str(path), "--print"], env)
            if path.suffix == ".save":
                text = path.read_text(errors="replace")
                mode = "shared" if path.parent.name == "shared" else "solo"
                feature_counts[mode] += 1
                feature_counts.update(
                    f"{mode} {name}"
                    for name, pattern in FEATURE_PATTERNS.items()
                    if re.search(pattern, text, re.MULTILINE))


def reap_servers() -> bool:
    """Check the status of each exited server. Return True if none remains."""
    try:
        while child := os.waitid(os.P_ALL, 0,
                                 os.WEXITED | os.WNOHANG | os.WNOWAIT):
            # A server has its own session. LeakSanitizer's tracer stays in
            # that of its client, and gets SIGKILL if a signal ends the client.
            is_server = os.getsid(child.si_pid) not in Session.client_pids
            status = os.waitstatus_to_exitcode(os.waitpid(child.si_pid, 0)[1])
            if is_server and status:
                raise SoakError(f"a server exited with status {status}")
    except ChildProcessError:
        return True
    return False


def wait_until_servers_exit(home: str) -> None:
    deadline = time.monotonic() + HANG_TIMEOUT_SECONDS
    while not reap_servers() or any(Path(home).rglob("*.socket")):
        if time.monotonic() > deadline:
            raise SoakError(f"a server is still running {HANG_TIMEOUT_SECONDS}"
                            " s after its last client exited")
        time.sleep(0.05)


def run_round(program: str, home: str, seed: int,
              feature_counts: Counter[str]) -> None:
    rng = random.Random(seed)
    env = {
        "HOME": home,
        "PATH": os.environ["PATH"],
        "TERM": rng.choice(TERM_VALUES),
        "LANG": rng.choice(["C", "C.UTF-8"]),
        "ASAN_OPTIONS": f"log_path={home}/report",
        "LSAN_OPTIONS": f"suppressions={home}/leaks:print_suppressions=0",
        "UBSAN_OPTIONS": f"log_path={home}/report:print_stacktrace=1:"
                         "halt_on_error=1"
    }
    # ncurses leaks a block after rejecting an unknown TERM.
    Path(home, "leaks").write_text("leak:new_prescr\n")
    start_time = time.time()
    arguments: list[str] = []
    try:
        clients = (choose_shared_game(program, env, rng) if rng.random() < 0.3
                   else [choose_arguments(program, env, rng)])
        arguments = clients[0]
        run_sessions([[program, *client] for client in clients], env, rng)
        if len(clients) > 1:
            wait_until_servers_exit(home)
        check_files(program, env, start_time, feature_counts)
        if any(Path(home).glob("report.*")):
            raise SoakError(f"sanitizer report found: {home}/report.*")
    except (SoakError, subprocess.TimeoutExpired) as error:
        reports = [path.read_text() for path in Path(home).glob("report.*")]
        sys.exit(f"\n{''.join(reports)}--seed {seed}: TERM={env['TERM']} "
                 f"bodyhop {' '.join(arguments)}: {error}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path)
    parser.add_argument("seconds", type=float)
    parser.add_argument("--seed", type=int, default=random.randrange(10**9),
                        help="seed of the first round, incremented each round")
    options = parser.parse_args()
    program = str(options.program.resolve())
    deadline = time.monotonic() + options.seconds
    if sys.platform == "linux":
        # Reparents the detached servers to this process. Clients restart a
        # crashed server, so only its exit status reveals the crash.
        ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, ctypes.c_ulong(1))
    feature_counts: Counter[str] = Counter()
    round_count = 0
    while time.monotonic() < deadline:
        with tempfile.TemporaryDirectory(prefix="bodyhop-soak.") as home:
            for _ in range(ROUNDS_PER_HOME):
                if time.monotonic() < deadline:
                    run_round(program, home, options.seed + round_count,
                              feature_counts)
                    round_count += 1
        print(
            f"{round_count} rounds from --seed {options.seed} passed; "
            f"{max(0, deadline - time.monotonic()):.0f} s left", flush=True)
    for name, count in sorted(feature_counts.items()):
        print(f"{count:5} saves: {name}")


if __name__ == "__main__":
    main()
