// Three guards chase a player through a door, which slams shut on the way.
//
//   npx tsc --module node16 --target es2022 game-loop.mts && node game-loop.mjs [HOST:PORT]
import { type Cell, Client, type SessionGroup, Tick, changes, nextCell, v1 } from "keiro-client";

const KEEP = [
  "......#......",
  ".............",
  "......#......",
  "......#......",
  "......#......",
  ".............",
];
const DOOR = { x: 6, y: 1 };
const PLAYER = 0; // The target that every guard follows.

async function play(group: SessionGroup): Promise<void> {
  const player = { x: 12, y: 0 };
  const guards = new Map<number, Cell>([
    [1, { x: 0, y: 0 }],
    [2, { x: 0, y: 2 }],
    [3, { x: 1, y: 3 }],
  ]);
  const paths = new Map<number, v1.Path | undefined>();

  let tick = new Tick().placeTarget(PLAYER, player);
  for (const [guard, cell] of guards) tick.follow(guard, cell, PLAYER);

  for (let frame = 1; guards.size > 0; frame++) {
    // One call a frame says what happened, and returns the paths that changed.
    for (const { id, path } of (await group.tick(tick)).sessions) paths.set(id, path);
    tick = new Tick();

    if (frame === 3) {
      console.log(`frame ${frame}: the door shuts`);
      tick.edit(changes.putObstacle("door", DOOR));
    }
    if (frame <= 2) {
      player.y += 1;
      tick.placeTarget(PLAYER, player);
    }
    for (const [guard, cell] of guards) {
      const next = nextCell(paths.get(guard)) ?? cell;
      if (next.x === player.x && next.y === player.y) {
        console.log(`frame ${frame}: guard ${guard} reaches the player`);
        tick.close(guard);
        guards.delete(guard);
      } else {
        tick.moveStart(guard, next);
        guards.set(guard, next);
      }
    }
  }
}

const client = new Client(process.argv[2]);
await client.createMap("example-keep", KEEP, { replace: true });
try {
  await play(await client.openGroup("example-keep"));
} finally {
  await client.deleteMap("example-keep"); // This closes the group too.
  client.close();
}
