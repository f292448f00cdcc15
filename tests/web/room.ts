import type { TestContext } from "node:test";
import type { Request } from "../../client/web/src/api/types";
import { Viewer } from "./viewer";

/** With 4 moves, three paths of cost 12 join its top left and bottom right cells. */
export const ROOM = {
  name: "room",
  width: 7,
  height: 7,
  profile: { moves: 4 },
  rows: [".......", ".##.##.", ".##.##.", ".##.##.", ".##.##.", ".##.##.", "......."],
} satisfies Request<"MapService/CreateMap">;

export async function goCornerToCorner(viewer: Viewer): Promise<void> {
  await viewer.reads({ Cost: /\d/ });
  await viewer.type("Start", "0,0");
  await viewer.type("Goal", "6,6");
  await viewer.reads({ Cost: "12" });
}

/** A viewer that shows the trip between those cells. */
export async function openRoom(test: TestContext): Promise<Viewer> {
  const viewer = await Viewer.start(test);
  await viewer.server.call("MapService/CreateMap", ROOM);
  await viewer.server.call("MapService/WaitForIndexes", { name: ROOM.name });
  await viewer.open();
  await goCornerToCorner(viewer);
  return viewer;
}

export async function block(viewer: Viewer, x: number, y: number): Promise<void> {
  const changes = [{ block: { origin: { x, y } } }];
  await viewer.server.call("MapService/EditMap", { name: ROOM.name, changes });
}
