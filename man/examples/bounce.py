#!/usr/bin/env python3
"""A bot for any number of actors: each keeps its direction until blocked."""

import json
import random
import sys

DIRECTIONS = ["U", "D", "L", "R", "UL", "UR", "DL", "DR"]
directions: dict[int, str] = {}

for line in sys.stdin:
    request = json.loads(line)
    if not directions:
        random.seed(request["seed"])
    for actor in request["actors"]:
        if actor["bumped"] or actor["id"] not in directions:
            directions[actor["id"]] = random.choice(DIRECTIONS)
    response = [directions[actor["id"]] for actor in request["actors"]]
    print(*response, flush=True)
