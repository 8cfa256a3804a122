#!/usr/bin/env python3
"""A bot for the player that finds the exit of a maze, even in fog.

It merges each view into its own map. It then moves along a shortest known path
to the exit or, if there is none, to the nearest unseen cell.
"""

import json
import sys
from collections import deque

Cell = tuple[int, int]

DIRECTIONS = {"U": (0, -1), "D": (0, 1), "L": (-1, 0), "R": (1, 0)}
IMPASSABLE = "#_:~=^%"  # for the human species
UNSEEN = "?"
EXIT = ">"


def merge_view(known_cells: dict[Cell, str], rows: list[str],
               origin: Cell) -> None:
    """Copy rows of glyphs into known_cells; origin is their top left cell."""
    for y, row in enumerate(rows, origin[1]):
        for x, glyph in enumerate(row, origin[0]):
            if glyph != UNSEEN:
                known_cells[x, y] = glyph


def find_first_step(known_cells: dict[Cell, str], start: Cell,
                    goal: str) -> str | None:
    """Return the first move of a shortest path from start to a goal glyph."""
    first_steps = {start: ""}
    queue = deque([start])
    while queue:
        x, y = queue.popleft()
        for flag, (dx, dy) in DIRECTIONS.items():
            cell = (x + dx, y + dy)
            glyph = known_cells.get(cell, UNSEEN)
            if glyph == goal:
                return first_steps[x, y] or flag
            if cell not in first_steps and glyph not in IMPASSABLE + UNSEEN:
                first_steps[cell] = first_steps[x, y] or flag
                queue.append(cell)
    return None


def main() -> None:
    known_cells: dict[Cell, str] = {}
    depth = 0
    for line in sys.stdin:
        request = json.loads(line)
        if request["depth"] != depth:
            depth = request["depth"]
            known_cells.clear()
        actor = request["actors"][0]
        x, y, radius = actor["x"], actor["y"], len(actor["view"]) // 2
        merge_view(known_cells, request.get("map", []), (0, 0))
        merge_view(known_cells, actor["view"], (x - radius, y - radius))
        step = None
        if EXIT in known_cells.values():
            step = find_first_step(known_cells, (x, y), EXIT)
        print(step or find_first_step(known_cells, (x, y), UNSEEN) or "-",
              flush=True)


if __name__ == "__main__":
    main()
