"""Measures the bot protocol and --trace. Run it in an optimized build."""

import tempfile
from pathlib import Path
from statistics import median

from measure import run_command, write_open_map

EXAMPLES = Path(__file__).resolve().parents[2] / "man" / "examples"
ROUND_COUNT = 5
REQUEST_COUNT = 20_000


def measure_round_trips(directory: Path) -> None:
    """Prints the request rate. With move-ticks=1, each tick has one."""
    bot = directory / "east"
    run_command("-O2", "-o", bot, EXAMPLES / "east.c", program="cc")
    world = directory / "room.world"
    world.write_text("bodyhop 1\nspecies human move-ticks=1\ngrid\n@" +
                     "." * 39 + "\n" + ("." * 40 + "\n") * 19 + "end\n")
    runs = [run_command(world, "--headless", "--ticks", REQUEST_COUNT, "--bot",
                        f"east={bot}", "--mind", "player=east")
            for _ in range(ROUND_COUNT)]
    cpu_seconds = median(run.cpu_seconds for run in runs)
    wall_seconds = median(run.wall_seconds for run in runs)
    print(f"round trips: {REQUEST_COUNT / cpu_seconds:,.0f} per CPU second, "
          f"{REQUEST_COUNT / wall_seconds:,.0f} per second")


def measure_line_size(directory: Path) -> None:
    """Prints the request size for one bot that controls every rat."""
    log = directory / "line.json"
    command = (f"head -n 1 | tee {log} | "
               "jq -r '[.actors[] | \"-\"] | join(\" \")'")
    for side, rat_count in (100, 1_000), (317, 10_000):
        run_command(write_open_map(directory, side, side), "--headless",
                    "--fog", "--ticks", 1, "--spawn", f"rat={rat_count}",
                    "--bot", f"rats={command}", "--mind", "rat=rats")
        size = log.stat().st_size
        print(f"first line, {rat_count:,} rats: {size:,} bytes, "
              f"{size / rat_count:.0f} per rat")


def measure_trace(directory: Path) -> None:
    path = directory / "trace.csv"
    world = write_open_map(directory, 317, 317)
    for tick_count in 100, 1_000:
        run = run_command(world, "--headless", "--ticks", tick_count,
                          "--spawn", "rat=10000", "--mind", "all=wander",
                          "--trace", path)
        print(f"trace, 10,000 rats, {tick_count:,} ticks: "
              f"{path.stat().st_size / 2**20:.0f} MiB written, "
              f"{run.peak_mib:.1f} MiB peak, {run.cpu_seconds:.2f} CPU s")


def main() -> None:
    with tempfile.TemporaryDirectory() as directory:
        measure_round_trips(Path(directory))
        measure_line_size(Path(directory))
        measure_trace(Path(directory))


if __name__ == "__main__":
    main()
