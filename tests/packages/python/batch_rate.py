"""Prints the seconds that the Python client takes over a scenario, as `keiro scen` asks it.

    batch_rate.py MAP SCENARIO
"""

import os
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import keiro

BATCH = 1024
IN_FLIGHT = 2


def run(client: keiro.Client, name: str, queries: list[tuple[keiro.Cell, keiro.Cell]]) -> float:
    def send(first: int) -> None:
        batch = queries[first:first + BATCH]
        for (_, goal), path in zip(batch, client.find_paths(name, batch).paths, strict=True):
            for x, y in keiro.waypoints(path):
                pass
            if (x, y) != goal:
                raise RuntimeError(f"a path does not end at {goal}")

    began = time.perf_counter()
    with ThreadPoolExecutor(IN_FLIGHT) as pool:
        list(pool.map(send, range(0, len(queries), BATCH)))
    return time.perf_counter() - began


def main() -> None:
    name, scenario = sys.argv[1:]
    lines = Path(scenario).read_text().strip().splitlines()[1:]
    ends = (map(int, line.split()[4:8]) for line in lines)
    queries: list[tuple[keiro.Cell, keiro.Cell]] = [((x, y), (u, v)) for x, y, u, v in ends]
    with keiro.Client(os.environ["KEIRO_SERVER"]) as client:
        client.get_map(name)  # Connects.
        print(run(client, name, queries))


if __name__ == "__main__":
    main()
