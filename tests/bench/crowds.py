"""Runs `seek` on Moving AI scenarios. Run it from a build directory.

The directory holds MAP.map and MAP-random-1.scen to MAP-random-5.scen.
"""

import argparse
from pathlib import Path
from statistics import mean, median

from measure import run_command

AGENT_COUNTS = (100, 400, 1000)
SCENARIO_COUNT = 5


def measure_row(map_path: Path, scenarios: list[Path], agent_count: int,
                seed_count: int) -> list[bool]:
    """Prints one row. Returns, for each run, True if it was won."""
    runs = [
        run_command(map_path, "--scenario", scenario, "--agents", agent_count,
                    "--seed", seed, "--headless") for scenario in scenarios
        for seed in range(1, seed_count + 1)
    ]
    summaries = [run.parse_summary() for run in runs]
    ratios = [
        summary["goals"]["cost"] / summary["goals"]["bound"]
        for summary in summaries if summary["outcome"] == "won"
    ]
    print(f"{map_path.stem:24}{agent_count:7}{len(ratios):5}/{len(runs):<3}"
          f"{mean(ratios) if ratios else float('nan'):11.3f}"
          f"{1000 * median(run.cpu_seconds for run in runs):8.0f}"
          f"{max(run.peak_mib for run in runs):6.0f}", flush=True)
    return [summary["outcome"] == "won" for summary in summaries]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("directory", type=Path)
    parser.add_argument("--seeds", type=int, default=1,
                        help="runs of each scenario")
    arguments = parser.parse_args()
    maps = sorted(arguments.directory.glob("*.map"))
    if not maps:
        parser.error(f"{arguments.directory} has no .map file")
    print(f"{'map':24} agents  won     cost/bound  CPU ms   MiB")
    results: list[bool] = []
    for map_path in maps:
        scenarios = [
            map_path.with_name(f"{map_path.stem}-random-{number}.scen")
            for number in range(1, SCENARIO_COUNT + 1)
        ]
        max_agent_count = min(
            len(scenario.read_text().splitlines()) - 1
            for scenario in scenarios)
        for agent_count in AGENT_COUNTS:
            if agent_count <= max_agent_count:
                results += measure_row(map_path, scenarios, agent_count,
                                       arguments.seeds)
    print(f"every agent arrived in {sum(results)} of {len(results)} runs")


if __name__ == "__main__":
    main()
