"""Times each job on a base input and on one ten times the size.

The last column is the ratio of their CPU time per cell, actor or tick.
"""

import os
import random
import select
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from measure import (BODYHOP, MIXED_SPECIES, THREE_RULES, start_on_pty,
                     write_open_map, run_command)
from pty_probe import get_cpu_seconds
from shared import get_server_pid

MAP_SIDES = 317, 1001  # odd, for mazes; the second has ten times the cells
MINDS = ("keyboard wander sway march slide pilot flee forage flock patrol "
         "bask hunt lurk").split()
ECHO_BOT_COMMAND = "while read -r line; do echo R; done"

Job = tuple[str, list[object]]


def transform_map(source: Path, name: str,
                  transform_row: Callable[[str, int], str]) -> Path:
    path = source.with_name(name)
    rows = source.read_text().splitlines()
    path.write_text("".join(
        transform_row(row, y) + "\n" for y, row in enumerate(rows)))
    return path


def convert_row_to_lines(row: str, y: int) -> str:
    walls = "+-" if y % 2 == 0 else "|-"
    return "".join(walls[x % 2] if glyph == "#" else " "
                   for x, glyph in enumerate(row))


def write_style_variants(maze: Path, side: int) -> Iterator[tuple[str, Path]]:

    def make_translator(glyphs: str) -> Callable[[str, int], str]:
        return lambda row, _: row.translate(str.maketrans("#.@>", glyphs))

    yield "our glyphs", maze
    yield "blocks", transform_map(maze, "blocks", make_translator("\u2588 SE"))
    yield "lines", transform_map(maze, "lines", convert_row_to_lines)
    yield "numbers", transform_map(
        maze, "numbers.csv",
        lambda row, y: ",".join(make_translator("1000")(row, y)))
    yield "Pac-Man", transform_map(maze, "pac.lay", make_translator("%.P."))
    octile = transform_map(maze, "octile.map", make_translator("T..."))
    octile.write_text(f"type octile\nheight {side}\nwidth {side}\nmap\n" +
                      octile.read_text())
    yield "Moving AI", octile


def generate_maze_jobs(directory: Path, side: int) -> Iterator[Job]:
    maze_world, maze = directory / "maze.world", directory / "maze.map"
    maze_world.write_text(f"bodyhop 1\nmaze {side},{side}\nend\n")
    run_command(maze_world, "--seed=5", "--print", output_path=maze)
    for style, path in write_style_variants(maze, side):
        yield f"load {style}", [path, "--headless", "--ticks=0"]
    yield "--check", [maze, "--check"]
    unlimited_options = ["--headless", "--ticks=1000000000"]
    yield "pilot in a maze", [maze, *unlimited_options]
    yield "pilot in a maze, in fog", [maze, "--fog", *unlimited_options]
    rng = random.Random(side)
    gem_map = transform_map(
        write_open_map(directory, side, side), "gems", lambda row, _: "".join(
            "*" if glyph == "." and rng.random() < 0.01 else glyph
            for glyph in row))
    yield "pilot among gems", [gem_map, *unlimited_options]


def generate_crowd_jobs(directory: Path, side: int) -> Iterator[Job]:
    actor_count = side * side // 10
    crowd_options = [
        write_open_map(directory, side, side), f"--spawn=rat={actor_count}",
        "--headless", "--seed=5"
    ]
    for mind in MINDS:
        yield f"a crowd under {mind}", [
            *crowd_options, "--ticks=200", f"--mind=rat={mind}"
        ]
    rng = random.Random(side)
    obstacle_map = transform_map(
        write_open_map(directory, side, side), "obstacles",
        lambda row, _: "".join("#" if rng.random() < 0.15 else glyph
                               for glyph in row))
    yield "wander among 15% walls", [
        obstacle_map, *crowd_options[1:], "--ticks=200", "--mind=rat=wander"
    ]
    corridor_map = transform_map(
        write_open_map(directory, side, side), "jam", lambda row, y: "#".join(
            ("." if y % 20 == 0 else "r") * (side // 2)))
    yield "jammed corridors", [
        corridor_map, "--headless", "--ticks=100", "--legend=r=rat",
        "--mind=rat=march"
    ]
    world_path = directory / "saved.world"
    recording_path = directory / "run.rec"
    recording_path.unlink(missing_ok=True)
    yield "write a world", [*crowd_options, "--ticks=0", "--write", world_path]
    yield "read it back", [world_path, "--headless", "--ticks=0"]
    yield "record", [*crowd_options, "--ticks=200", "--record", recording_path]
    yield "seek to the end", [
        "--replay", recording_path, "--print", "--ticks=200"
    ]


def write_world(directory: Path, side: int, directives: str) -> Path:
    """Writes an open square world without a player."""
    path = directory / "crowd.world"
    rows = write_open_map(directory, side, side).read_text()
    path.write_text(f"bodyhop 1\n{directives}player none\ngrid\n{rows}end\n")
    return path


def write_campaign(directory: Path, side: int) -> Path:
    """Writes 100 bare maps of 40x20 cells for the base side, else 1,000."""
    wall, floor = "#" * 40 + "\n", "#" + "." * 38 + "#\n"
    level = wall + "#@>" + floor[3:] + floor * 17 + wall + "\n"
    path = directory / "campaign.map"
    path.write_text(level * (side * side // 1000 // 100 * 100))
    return path


def generate_feature_jobs(directory: Path, side: int) -> Iterator[Job]:
    options = ["--headless", "--seed=5"]
    mixed_crowd = [
        f"--spawn={name}={side * side // 40}" for name in MIXED_SPECIES
    ]
    yield "a crowd under three rules", [
        write_world(directory, side, THREE_RULES + "mind all=stalk\n"),
        *options, *mixed_crowd, "--ticks=100"
    ]
    yield "trace", [
        write_world(directory, side, ""), *options, *mixed_crowd,
        "--ticks=30", "--force", "--trace", directory / "trace.csv"
    ]
    # The larger crowd reaches the limit of 1,000,000 actors at once.
    yield "breeding to the limit", [
        write_world(directory, side * 3 // 2,
                    "ecology\ndiet rat energy=9000 breed=1\n"), *options,
        f"--spawn=rat={side * side * 9 // 10}", "--ticks=12"
    ]
    campaign = write_campaign(directory, side)
    yield "open a campaign", [campaign, *options, "--ticks=0"]
    yield "play a campaign", [campaign, *options, "--ticks=1000000"]


def generate_duration_jobs(directory: Path, side: int) -> Iterator[Job]:
    scale = side * side // 100_000
    yield "a bot's round trips", [
        write_open_map(directory, 20,
                       20), "--headless", f"--ticks={scale * 2000}",
        f"--bot=east={ECHO_BOT_COMMAND}", "--mind=player=east"
    ]
    yield "a batch of dungeons", ["--headless", f"--seeds=1-{scale * 3}"]


def measure_sandbox_jobs(directory: Path,
                         side: int) -> Iterator[tuple[str, float]]:
    home = tempfile.mkdtemp(dir=directory)
    argv = [
        BODYHOP,
        write_open_map(directory, side, side), "--seed=5", "--turns",
        f"--spawn=rat={side * side // 10}", "--mind=rat=wander"
    ]
    with start_on_pty(argv, HOME=home) as probe:
        probe.wait_for_text("@")
        for _ in range(40):
            probe.send_keys(".", idle_seconds=0.1)
        for job, keys in (("rewind a second", "<"), ("the overview", "z"),
                          ("save and quit", "zqq")):
            start_seconds = probe.get_cpu_seconds()
            probe.send_keys(keys, idle_seconds=1, timeout=10)
            yield job, probe.get_cpu_seconds() - start_seconds
    with start_on_pty([BODYHOP, "--resume"], HOME=home) as probe:
        probe.wait_for_text("Resumed")
        yield "resume", probe.get_cpu_seconds()


def measure_campaign_save(directory: Path,
                          side: int) -> Iterator[tuple[str, float]]:
    argv = [BODYHOP, write_campaign(directory, side), "--turns"]
    with start_on_pty(argv, HOME=tempfile.mkdtemp(dir=directory)) as probe:
        probe.wait_for_text("@")
        probe.send_keys("j", idle_seconds=0.3)
        start_seconds = probe.get_cpu_seconds()
        probe.send_keys("qq", idle_seconds=1, timeout=10)
        yield "save a campaign", probe.get_cpu_seconds() - start_seconds


def wait_until_exited(pid: int) -> None:
    try:
        descriptor = os.pidfd_open(pid)
    except ProcessLookupError:
        return
    try:
        if not select.select([descriptor], [], [], 10)[0]:
            raise TimeoutError(f"process {pid} did not exit within 10 s")
    finally:
        os.close(descriptor)


def measure_real_time_jobs(directory: Path,
                           side: int) -> Iterator[tuple[str, float]]:
    """Yields the CPU time of one second of play in a wandering crowd."""
    home = tempfile.mkdtemp(dir=directory)
    share_directory = tempfile.mkdtemp(dir=directory)
    argv = [
        BODYHOP,
        write_open_map(directory, side, side), "--seed=5",
        f"--spawn=rat={side * side // 10}", "--mind=rat=wander"
    ]
    jobs: list[Job] = [
        ("a second with the sidebar", []),
        ("a second as a client", ["--join=g", "--share-dir", share_directory])
    ]
    for job, options in jobs:
        with start_on_pty([*argv, *options], column_count=120,
                          HOME=home) as probe:
            probe.wait_for_text("@")
            probe.send_keys("l", idle_seconds=0.5, timeout=0.5)
            pids = {job: probe.pid}
            if options:
                pids["a second as the server"] = get_server_pid(
                    share_directory)
            starts = [get_cpu_seconds(pid) for pid in pids.values()]
            probe.wait_until_idle(1, 1)
            yield from [(name, get_cpu_seconds(pid) - start)
                        for (name, pid), start in zip(pids.items(), starts)]
    # The server saves into share_directory when its last client has left.
    wait_until_exited(pids["a second as the server"])


def measure_jobs(directory: Path, side: int) -> Iterator[tuple[str, float]]:
    for generate_jobs in (generate_maze_jobs, generate_crowd_jobs,
                          generate_feature_jobs, generate_duration_jobs):
        for job, arguments in generate_jobs(directory, side):
            yield job, run_command(*arguments).cpu_seconds
    yield from measure_sandbox_jobs(directory, side)
    yield from measure_campaign_save(directory, side)
    yield from measure_real_time_jobs(directory, side)


def main() -> None:
    timings: dict[str, list[float]] = {}
    with tempfile.TemporaryDirectory() as directory:
        for side in MAP_SIDES:
            for job, cpu_seconds in measure_jobs(Path(directory), side):
                timings.setdefault(job, []).append(cpu_seconds)
    print(f"\n{'CPU ms':<28}{'base':>8}{'x10':>8}{'ratio':>8}")
    for job, (base_seconds, large_seconds) in timings.items():
        print(f"{job:<28}{1000 * base_seconds:8.1f}{1000 * large_seconds:8.1f}"
              f"{large_seconds / base_seconds / 10:8.1f}")


if __name__ == "__main__":
    main()
