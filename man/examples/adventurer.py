#!/usr/bin/env python3
"""A bodyhop bot for the dungeon and the arena; see bodyhop-bots(7).

Knowledge accumulates the requests, find_plan() searches that knowledge for a
route that may change bodies on the way, and Bot follows the route unless
something nearby is more urgent.
"""

import heapq
import json
import random
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from math import inf
from typing import Any

Cell = tuple[int, int]
Json = dict[str, Any]

HEADINGS = {"E": (1, 0), "NE": (1, -1), "N": (0, -1), "NW": (-1, -1),
            "W": (-1, 0), "SW": (-1, 1), "S": (0, 1), "SE": (1, 1)}
SIZES = [None, "small", "tall", "huge"]
UNSEEN = "?"

# Rewards and costs, in steps.
REWARDS = {"gem": 10, "shrine": 20, "exit": 150}
RIVAL_REWARD = 150
HOP_COST = 12
STRONG_HOST_COST = 40
NEST_COST = 25
THREAT_COSTS = [20, 10, 3]  # by distance from an enemy

REPLAN_TICKS = 120
DETOUR_STEPS = 8
BURNOUT_MARGIN_TICKS = 240
FLOOD_MARGIN = 10  # in columns


def get_cell(thing: Json) -> Cell:
    return thing["x"], thing["y"]


def get_distance(first: Cell, second: Cell) -> int:
    return max(abs(first[0] - second[0]), abs(first[1] - second[1]))


def get_flags(start: Cell, end: Cell) -> str:
    """Returns the direction flags that lead from start toward end."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    return "U" * (dy < 0) + "D" * (dy > 0) + "L" * (dx < 0) + "R" * (dx > 0)


def is_target(creature: Json, player: Json) -> bool:
    """Returns True if defeating creature helps to open the exits."""
    return bool(creature["stance"] == "rival" or (
        player["defeats_due"] and creature["stance"] in ("hunter", "dazed")))


class Knowledge:
    """The rules and the explored part of one level."""

    def __init__(self, request: Json) -> None:
        self.rules: Json = request["rules"]
        self.species: Json = self.rules["species"]
        self.tile_names = {tile["glyph"]: name
                           for name, tile in self.rules["tiles"].items()}
        self.tiles: dict[Cell, str] = {}
        self.transparent_cells: set[Cell] = set()
        self.rewards: dict[Cell, int] = {}
        self.creatures: dict[int, Json] = {}  # by id, as last seen
        self.nests: dict[Cell, str] = {}
        self.step_cache: dict[Cell, dict[str, list[tuple[Cell, float]]]] = {}

    def set_tile(self, x: int, y: int, glyph: str) -> None:
        name = self.tiles[x, y] = self.tile_names.get(glyph, UNSEEN)
        self.rewards.pop((x, y), None)
        self.transparent_cells.discard((x, y))
        if name == UNSEEN and not self.step_cache:
            return
        if name != UNSEEN and not self.rules["tiles"][name]["opaque"]:
            self.transparent_cells.add((x, y))
        if name in REWARDS:
            self.rewards[x, y] = REWARDS[name]
        for dx, dy in HEADINGS.values():
            self.step_cache.pop((x + dx, y + dy), None)

    def update(self, request: Json, actor: Json) -> None:
        for y, row in enumerate(actor["player"].get("terrain", [])):
            for x, glyph in enumerate(row):
                self.set_tile(x, y, glyph)
        for x, y, glyph in actor["player"]["terrain_changes"]:
            self.set_tile(x, y, glyph)
        for feature in request["features"]:
            if feature["tile"] == "nest":
                self.nests[get_cell(feature)] = feature["species"]
        # Forget a creature whose last cell is nearly reached, unless seen.
        self.creatures = {
            key: creature for key, creature in self.creatures.items()
            if get_distance(get_cell(creature), get_cell(actor)) > 2}
        self.creatures.update((creature["id"], creature)
                              for creature in request["creatures"])
        self.creatures.pop(actor["id"], None)

    def list_steps(self, cell: Cell, species: str) -> list[tuple[Cell, float]]:
        """Returns the cells that species can step to, with their costs."""
        steps = self.step_cache.setdefault(cell, {})
        if species not in steps:
            passable = self.species[species]["passable"]
            (x, y), get_tile = cell, self.tiles.get
            steps[species] = [
                ((x + dx, y + dy), 1.4 if dx and dy else 1)
                for dx, dy in HEADINGS.values()
                if get_tile((x + dx, y + dy)) in (*passable, UNSEEN)
                and (not (dx and dy) or (get_tile((x + dx, y)) in passable and
                                         get_tile((x, y + dy)) in passable))]
        return steps[species]

    def trace_ray(self, cell: Cell, heading: str,
                  length: int) -> Iterator[Cell]:
        """Yields the transparent cells from cell along heading."""
        dx, dy = HEADINGS[heading]
        x, y = cell
        for _ in range(length):
            x, y = x + dx, y + dy
            touched_cells = {(x, y), (x - dx, y), (x, y - dy)}
            if not touched_cells <= self.transparent_cells:
                return
            yield x, y

    def can_daze(self, species: str, victim: str) -> bool:
        act = self.species[species]["act"]
        return ((act == "dash" and self.rules["hazards"]) or
                SIZES.index(self.rules["acts"][act]["dazes"]) >=
                SIZES.index(self.species[victim]["size"]))

    def can_damage(self, species: str, victim: str) -> bool:
        damage: int = self.species[species]["damage"]
        return damage > int(self.species[victim]["armor"])

    def map_hosts(self, hop_range: int) -> dict[Cell, list[tuple[Cell, str]]]:
        """Returns the position and species of the hosts near each cell."""
        hosts: dict[Cell, list[tuple[Cell, str]]] = {}
        creatures = {get_cell(creature): creature["species"]
                     for creature in self.creatures.values()
                     if not creature["player"]}
        for position, species in (self.nests | creatures).items():
            length = 1 if self.species[species]["strong"] else hop_range - 1
            for heading in HEADINGS:
                for cell in self.trace_ray(position, heading, length):
                    hosts.setdefault(cell, []).append((position, species))
        return hosts


@dataclass
class Plan:
    """The route up to the first hop, last cell first, and that hop's host."""
    route: list[Cell] = field(default_factory=list)
    host_species: str | None = None


def find_plan(knowledge: Knowledge, actor: Json, costs: dict[Cell, float],
              rewards: dict[Cell, int], may_hop: bool,
              must_hop: bool = False) -> Plan:
    """Runs Dijkstra's search over states of (cell, species).

    The target maximizes its reward minus its cost. With may_hop, each unseen
    cell is a target with no reward; without it, the search stays local.
    """
    hop_range = actor["player"]["hop_range"]
    hosts = knowledge.map_hosts(hop_range) if may_hop else {}
    rivals = {get_cell(creature): creature["species"]
              for creature in knowledge.creatures.values()
              if creature["player"]}
    max_reward = max(rewards.values(), default=0)
    start = (get_cell(actor), actor["species"])
    parents: dict[tuple[Cell, str], tuple[Cell, str]] = {}
    queue: list[tuple[float, tuple[Cell, str], tuple[Cell, str]]]
    queue = [(0, start, start)]
    min_costs = {start: 0.0}
    best, best_value = start, -inf if may_hop else 0.0
    while queue and max_reward - queue[0][0] > best_value:
        cost, state, parent = heapq.heappop(queue)
        if state in parents:
            continue
        parents[state] = parent
        cell, species = state
        is_unseen = knowledge.tiles[cell] == UNSEEN
        is_goal = cell in rewards or (is_unseen and may_hop)
        if must_hop:
            is_goal = species != start[1]
        elif cell in rivals and may_hop:
            is_goal &= knowledge.can_damage(species, rivals[cell])
        value = rewards.get(cell, 0) - cost
        if is_goal and state != start and value > best_value:
            best, best_value = state, value
        if is_unseen:
            continue
        for step, length in knowledge.list_steps(cell, species):
            step_cost = cost + length + costs.get(step, 0)
            if step_cost < min_costs.get((step, species), inf):
                min_costs[step, species] = step_cost
                heapq.heappush(queue, (step_cost, (step, species), state))
        for position, host in hosts.get(cell, ()):
            is_strong = knowledge.species[host]["strong"]
            if (host != species and (position, host) not in parents and
                    (not is_strong or knowledge.can_daze(species, host))):
                heapq.heappush(queue, (
                    cost + HOP_COST + STRONG_HOST_COST * is_strong +
                    NEST_COST * (position in knowledge.nests),
                    (position, host), state))
    plan = Plan()
    while best != start:
        if parents[best][1] == best[1]:
            plan.route.append(best[0])
        else:
            plan = Plan(host_species=best[1])
        best = parents[best]
    return plan


class Bot:
    """Chooses the flags of one player's body on one level."""

    def __init__(self, request: Json) -> None:
        self.knowledge = Knowledge(request)
        self.random = random.Random(request["seed"])
        self.plan = Plan()
        self.plan_expiry_tick = 0
        self.body_id = 0

    def get_costs(self, request: Json) -> dict[Cell, float]:
        """Returns the extra cost of the cells near the visible creatures."""
        costs: dict[Cell, float] = {}
        for creature in request["creatures"]:
            x, y = get_cell(creature)
            costs[x, y] = costs.get((x, y), 0) + 5
            if creature["stance"] in ("hunter", "striking"):
                for cell in ((x + dx, y + dy) for dx in range(-2, 3)
                             for dy in range(-2, 3)):
                    costs[cell] = (costs.get(cell, 0) +
                                   THREAT_COSTS[get_distance(cell, (x, y))])
        return costs

    def get_danger(self, request: Json) -> set[Cell]:
        danger = {(x, y) for x, y in request["danger"]}
        for bolt in request["bolts"]:
            danger.update(
                self.knowledge.trace_ray(get_cell(bolt), bolt["heading"], 7))
        return danger

    def needs_new_body(self, actor: Json) -> bool:
        burnout_ticks = actor["player"]["burnout_ticks"]
        max_health: int = self.knowledge.species[actor["species"]]["health"]
        return (actor["health"] * 2 <= max_health or
                burnout_ticks is not None and
                burnout_ticks < BURNOUT_MARGIN_TICKS)

    def attack(self, actor: Json, victim: Json) -> str:
        """Returns flags that daze or damage the adjacent victim, or ""."""
        flags = get_flags(get_cell(actor), get_cell(victim))
        pair = actor["species"], victim["species"]
        if victim["state"] != "dazed" and self.knowledge.can_daze(*pair):
            return flags + "A"
        return flags if self.knowledge.can_damage(*pair) else ""

    def update_plan(self, request: Json, actor: Json,
                    costs: dict[Cell, float]) -> None:
        knowledge, route = self.knowledge, self.plan.route
        cell = get_cell(actor)
        if route and route[-1] == cell:
            route.pop()
        steps = dict(knowledge.list_steps(cell, actor["species"]))
        if (route and actor["id"] == self.body_id and
                request["tick"] < self.plan_expiry_tick):
            if route[-1] in steps and not costs.keys() & route[-2:]:
                return
            waypoint = {route[-DETOUR_STEPS:][0]: 60}
            detour = find_plan(knowledge, actor, costs, waypoint, False).route
            if detour:
                route[-DETOUR_STEPS:] = detour
                return
        flooded = actor["player"]["flooded"]
        rewards = {position: reward
                   for position, reward in knowledge.rewards.items()
                   if not flooded or reward == REWARDS["exit"] or
                   max(flooded + FLOOD_MARGIN, cell[0]) < position[0]}
        if actor["player"]["gems_left"] is None:  # in the dungeon
            rewards.update((get_cell(creature), RIVAL_REWARD)
                           for creature in knowledge.creatures.values()
                           if is_target(creature, actor["player"]))
        self.plan = Plan()
        if self.needs_new_body(actor):
            self.plan = find_plan(knowledge, actor, costs, {}, True, True)
        if self.plan == Plan():
            self.plan = find_plan(knowledge, actor, costs, rewards, True)
        if self.plan == Plan():  # nothing is left to find: wander
            cells = self.random.sample(sorted(knowledge.tiles),
                                       len(knowledge.tiles) // 200 + 1)
            far_cells = {far: 0 for far in cells
                         if get_distance(far, cell) > 9}
            self.plan = find_plan(knowledge, actor, costs, far_cells, True)
        self.plan_expiry_tick = request["tick"] + REPLAN_TICKS
        self.body_id = actor["id"]

    def choose_flags(self, request: Json, actor: Json) -> tuple[str, str]:
        """Returns the flags to press, and a note that explains them."""
        self.knowledge.update(request, actor)
        cell, mark = get_cell(actor), actor["mark"]
        can_hop = mark and not actor["player"]["hop_ticks"]
        if can_hop and self.needs_new_body(actor):
            return "H", f"escapes into the {mark['species']}"
        if (can_hop and actor["player"]["defeats_due"] and
                self.knowledge.species[mark["species"]]["strong"]):
            return "H", f"steals the {mark['species']}"

        costs, danger = self.get_costs(request), self.get_danger(request)
        steps = dict(self.knowledge.list_steps(cell, actor["species"]))
        others = {get_cell(other): other for other in request["creatures"]}
        safe = [step for step in steps
                if step not in danger and step not in others]
        for other in (others[key] for key in steps.keys() & others.keys()):
            if (is_target(other, actor["player"]) and cell not in danger and
                    (flags := self.attack(actor, other))):
                return flags, f"fights the {other['species']}"

        costs.update(dict.fromkeys(danger, 30))
        self.update_plan(request, actor, costs)
        host, route = self.plan.host_species, self.plan.route
        note = f"needs a {host}" if host else "advances"
        if can_hop and mark["species"] == host and len(route) < 5:
            return "H", note
        if not route or (host and len(route) < 5):
            hosts = {position: 25 for position, other in others.items()
                     if other["species"] == host and not other["player"]}
            route = find_plan(self.knowledge, actor, costs, hosts,
                              False).route or route
        step = route[-1] if route else None
        if step in others and cell not in danger:
            blocker = others[step]
            if blocker["stance"] in ("hunter", "striking", "weakened"):
                if flags := self.attack(actor, blocker):
                    return flags, f"fights the {blocker['species']}"
            elif self.random.random() < 0.7:  # facing it moves the mark to it
                return get_flags(cell, step), note
            elif can_hop:
                return "H", "hops past a creature"
        if step not in safe:
            if not safe or (step in danger and cell not in danger):
                return "-", "waits"
            step = min(safe, key=lambda option: costs.get(option, 0) +
                       self.random.random())
            note = "dodges" if cell in danger else note
        return get_flags(cell, step), note


def main() -> None:
    for line in sys.stdin:
        request = json.loads(line)
        if "outcome" in request:
            return
        if "rules" in request:
            bot = Bot(request)
        flags, note = bot.choose_flags(request, request["actors"][0])
        print(flags, "#", note, flush=True)


if __name__ == "__main__":
    main()
