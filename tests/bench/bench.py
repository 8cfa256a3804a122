"""Measures the headline figures, and other programs in the same run."""

import os
import random
import shutil
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from statistics import geometric_mean, median

from measure import (BODYHOP, MIXED_SPECIES, THREE_RULES, start_on_pty,
                     write_open_map, run_command)
from pty_probe import PtyProbe

ROUND_COUNT = 5
NETHACK_OPTIONS = ("role:valkyrie,race:human,gender:female,align:lawful,"
                   "pettype:none,!legacy,!news,!autopickup,color")


def print_row(benchmark: str, measurement: str, goal: str) -> None:
    print(f"{benchmark:<42}{measurement:<44}{goal}", flush=True)


def measure_crowds(directory: Path) -> None:
    baseline = str(directory / "baseline")
    compiler, *compiler_options = os.environ.get("CC", "cc").split()
    run_command(*compiler_options, "-std=c23", "-O2", "-o", baseline,
                Path(__file__).with_name("baseline.c"),
                program=compiler)
    for side, actor_count, ticks, wander_goal, own_goal in (
            (512, 26214, 1800, "0.5", "0.16"),
            (2048, 419430, 300, "0.9", "0.24")):
        base_options = [
            write_open_map(directory, side, side), "--headless", "--ticks",
            ticks
        ]
        jobs = [
            ("moves", "wander", wander_goal,
             [f"--spawn=rat={actor_count}", "--mind=rat=wander"]),
            ("actions", "own minds", own_goal,
             [f"--spawn={name}={actor_count // 4}" for name in MIXED_SPECIES])
        ]
        for field, minds, goal, options in jobs:
            rates, ratios = [], []
            for seed in range(ROUND_COUNT):
                baseline_result = run_command(side, actor_count, ticks // 6,
                                              program=baseline)
                result = run_command(*base_options, *options, "--seed", seed)
                rates.append(result.parse_summary()[field] /
                             result.cpu_seconds)
                ratios.append(rates[-1] / float(baseline_result.output))
            print_row(
                f"{field}, {minds}, {actor_count:,} on {side}",
                f"{median(ratios):.2f} of the baseline "
                f"({median(rates) / 1e6:.1f} M/s)", goal)


def measure_rule_mind(directory: Path) -> None:
    """Compares a crowd under a three-rule mind with the same under hunt."""
    rows = write_open_map(directory, 1001, 1001).read_text()
    world = directory / "rules.world"
    cpu_seconds: dict[str, list[float]] = {"stalk": [], "hunt": []}
    for seed in range(ROUND_COUNT):
        for mind, samples in cpu_seconds.items():
            world.write_text(f"bodyhop 1\n{THREE_RULES}mind all={mind}\n"
                             f"player none\ngrid\n{rows}end\n")
            samples.append(run_command(
                world, "--headless", "--ticks=300", "--seed", seed,
                *(f"--spawn={name}=25000" for name in MIXED_SPECIES)
            ).cpu_seconds)
    rules_seconds = median(cpu_seconds["stalk"])
    hunt_seconds = median(cpu_seconds["hunt"])
    print_row(
        "three rules, 100,000 on 1001",
        f"{rules_seconds / hunt_seconds:.2f} of hunt "
        f"({rules_seconds:.2f} s, {hunt_seconds:.2f} s)", "2")


def measure_million_actors(directory: Path) -> None:
    ticks = 300
    map_path = write_open_map(directory, 4096, 4096)
    result = run_command(map_path, "--headless", "--ticks", ticks,
                         "--spawn=rat=999999", "--mind=rat=wander")
    print_row(
        "1,000,000 on 4096, loading included",
        f"{ticks / result.cpu_seconds:.0f} ticks/s "
        f"in {result.peak_mib:.0f} MiB",
        "60 in 256")


def write_path_maps(directory: Path) -> list[Path]:
    """Writes a dungeon level, a maze and a map with 20% random walls."""
    dungeon, maze, obstacles = (directory / f"{name}.map"
                                for name in ("dungeon", "maze", "obstacles"))
    run_command("--level=8", "--seed=7", "--print", "--write", dungeon)
    maze_world = directory / "maze.world"
    maze_world.write_text("bodyhop 1\nmaze 127,127\nend\n")
    run_command(maze_world, "--seed=5", "--print", output_path=maze)
    rng = random.Random(5)
    obstacles.write_text("".join(
        "".join(rng.choices("#.", [1, 4], k=256)) + "\n" for _ in range(256)))
    return [dungeon, maze, obstacles]


def measure_paths(directory: Path) -> None:
    maps = write_path_maps(directory)
    output = run_command(*maps, program="tests/bench/paths").output
    times: dict[str, list[tuple[float, float]]] = {}
    for name, bodyhop_us, libtcod_us in map(str.split, output.splitlines()):
        times.setdefault(name, []).append(
            (float(bodyhop_us), float(libtcod_us)))
    for name, pairs in times.items():
        bodyhop_mean, libtcod_mean = map(geometric_mean, zip(*pairs))
        print_row(
            f"{name}, {len(maps)} generated maps",
            f"{libtcod_mean / bodyhop_mean:.1f}x libtcod "
            f"({bodyhop_mean:.2f} us, {libtcod_mean:.2f} us)", "2x")


class TerminalBenchmark:
    """Measures programs on a pseudo-terminal, each with a new HOME."""

    def __init__(self, directory: Path) -> None:
        self.directory = directory

    def start_program(self, argv: Sequence[object]) -> PtyProbe:
        return start_on_pty(argv, HOME=tempfile.mkdtemp(dir=self.directory),
                            NETHACKOPTIONS=NETHACK_OPTIONS)

    def measure_steps(self, argv: Sequence[object],
                      keys: str) -> tuple[float, float]:
        """Returns the median bytes per step and first-byte latency in ms."""
        with self.start_program(argv) as probe:
            probe.wait_for_text("@")
            probe.wait_until_idle(0.3)
            if "--More--" in probe.get_text():  # NetHack's moon phase message
                probe.send_keys("\x1b", idle_seconds=0.3)
            responses = [
                probe.send_keys(key, idle_seconds=0.3) for key in keys
            ]
            quit_nethack(probe)
        return (median(response.byte_count for response in responses),
                median(1000 * response.latency_seconds
                       for response in responses if response.latency_seconds))

    def measure_startup(self, argv: Sequence[object]) -> tuple[float, float]:
        """Returns the ms until "@" is displayed, and the peak RSS in MiB."""
        with self.start_program(argv) as probe:
            seconds = probe.wait_for_text("@")
            probe.wait_until_idle(0.1)
            peak_mib = probe.get_peak_rss_kib() / 1024
            quit_nethack(probe)
        return 1000 * seconds, peak_mib

    def measure_cpu_share(self, seconds: float) -> float:
        with self.start_program([BODYHOP, "--seed=7",
                                 "--mind=player=pilot"]) as probe:
            probe.wait_for_text("@")
            start = time.monotonic()
            while time.monotonic() < start + seconds:
                probe.wait_until_idle(0.5, 0.5)
            return probe.get_cpu_seconds() / (time.monotonic() - start)


def quit_nethack(probe: PtyProbe) -> None:
    """If probe runs NetHack, sends #quit so that no save or lock remains."""
    if "Dlvl" in probe.get_text():
        for keys in "\x1b", "#quit\n", "y", "q", "\n", "\n", "\n":
            if not probe.is_closed:
                probe.send_keys(keys)


def format_medians(samples: dict[str, list[tuple[float, float]]], index: int,
                   template: str) -> str:
    """Formats each program's median of element index of its samples."""
    return ", ".join(
        f"{program} " + template.format(median(pair[index] for pair in pairs))
        for program, pairs in samples.items())


def measure_terminal(directory: Path) -> None:
    terminal = TerminalBenchmark(directory)
    room_argv = [BODYHOP, write_open_map(directory, 78, 20), "--start=30,10"]
    loop_keys = "l" * 8 + "j" + "h" * 8 + "k"
    commands = {"bodyhop": [BODYHOP, "--new"]}
    steps = {"bodyhop": [terminal.measure_steps(room_argv, loop_keys * 2)]}
    if nethack := shutil.which("nethack-console", path="/usr/games:/usr/bin"):
        commands["NetHack"] = argv = [nethack, "-u", "bodyhopbench"]
        steps["NetHack"] = [terminal.measure_steps(argv, "lh" * 10)]
    print_row("bytes a step, lit room", format_medians(steps, 0, "{:.0f}"),
              "60")
    for name, no_color, goal in (("fog", "", "2,000"),
                                 ("fog, no color", "1", "400")):
        prefix = ["env", f"NO_COLOR={no_color}"]
        fog_bytes, _ = terminal.measure_steps([*prefix, *room_argv, "--fog"],
                                              "l" * 30 + "h" * 10)
        print_row(f"bytes a step, {name}", f"{fog_bytes:,.0f}", goal)
    print_row("key to screen, median", format_medians(steps, 1, "{:.2f} ms"),
              "1 ms")

    startups: dict[str, list[tuple[float, float]]] = {}
    for _ in range(3 * ROUND_COUNT):
        for program, argv in commands.items():
            sample = terminal.measure_startup(argv)
            startups.setdefault(program, []).append(sample)
    print_row("start of a new dungeon",
              format_medians(startups, 0, "{:.1f} ms"), "less")
    print_row("peak memory", format_medians(startups, 1, "{:.1f} MiB"), "less")
    print_row("CPU while the pilot plays a dungeon",
              f"{terminal.measure_cpu_share(20):.2%} of a core", "1%")


def main() -> None:
    print_row("work", "measured", "goal")
    with tempfile.TemporaryDirectory() as directory:
        measure_million_actors(Path(directory))
        measure_crowds(Path(directory))
        measure_rule_mind(Path(directory))
        measure_paths(Path(directory))
        measure_terminal(Path(directory))


if __name__ == "__main__":
    main()
