"""Three guards chase a player through a door, which slams shut on the way.

    python3 game_loop.py [HOST:PORT]
"""

import sys

import keiro
from keiro import changes

KEEP = [
    "......#......",
    ".............",
    "......#......",
    "......#......",
    "......#......",
    ".............",
]
DOOR = (6, 1)
PLAYER = 0  # The target that every guard follows.


def play(group: keiro.SessionGroup) -> None:
    player = (12, 0)
    guards: dict[int, keiro.Cell] = {1: (0, 0), 2: (0, 2), 3: (1, 3)}
    paths: dict[int, keiro.v1.Path] = {}

    tick = keiro.Tick().place_target(PLAYER, player)
    for guard, cell in guards.items():
        tick.follow(guard, cell, PLAYER)

    frame = 0
    while guards:
        # One call a frame says what happened, and returns the paths that changed.
        for session in group.tick(tick).sessions:
            paths[session.id] = session.path
        frame += 1
        tick = keiro.Tick()

        if frame == 3:
            print(f"frame {frame}: the door shuts")
            tick.edit(changes.put_obstacle("door", DOOR))
        if frame <= 2:
            player = (player[0], player[1] + 1)
            tick.place_target(PLAYER, player)
        for guard in list(guards):
            guards[guard] = keiro.next_cell(paths[guard]) or guards[guard]
            if guards[guard] == player:
                print(f"frame {frame}: guard {guard} reaches the player")
                tick.close(guard)
                del guards[guard]
            else:
                tick.move_start(guard, guards[guard])


def main() -> None:
    with keiro.Client(*sys.argv[1:2]) as client:
        client.create_map("example-keep", KEEP, replace=True)
        try:
            with client.open_group("example-keep") as group:
                play(group)
        finally:
            client.delete_map("example-keep")


if __name__ == "__main__":
    main()
