import { remote } from "../api/remote";
import type { Link } from "../api/types";
import { type Cell, cellOf, cellText, clamp, contains } from "../cells";
import { circle, stroke } from "../stage/marks";
import { DEPTH, type Scene } from "../stage/scene";
import type { Stage } from "../stage/stage";
import { count } from "../ui/format";
import { palette } from "../ui/theme";
import type { FollowedMap } from "./followed-map";
import { pagesOf } from "./listing";

const MOST_LINES = 200;

async function listLinks(name: string, signal: AbortSignal): Promise<Link[]> {
  return (await pagesOf("MapService/ListLinks", name, signal)).flatMap(({ links = [] }) => links);
}

function drawLinks(scene: Scene, links: Link[]): void {
  const [rings, lines] = [new Path2D(), new Path2D()];
  const seen = (cell: Cell): boolean => cell.z === scene.floor && contains(scene.visible, cell);
  const near = links
    .map(({ from, to }) => [cellOf(from), cellOf(to)])
    .filter((ends) => ends.some(seen));
  for (const [from, to] of near) {
    for (const end of [from, to].filter(seen)) {
      circle(rings, scene.at(end), clamp(0.32 * scene.scale, 3, 11));
    }
    if (from.z !== to.z || near.length > MOST_LINES) continue;
    lines.moveTo(scene.at(from).x, scene.at(from).y);
    lines.lineTo(scene.at(to).x, scene.at(to).y);
  }
  stroke(scene.context, rings, scene.colours.link, clamp(0.1 * scene.scale, 1.5, 3));
  scene.context.setLineDash([2, 5]);
  stroke(scene.context, lines, scene.colours.link, 1);
}

/** Draws a map's stairs and teleporters. Returns what to say of a cell where one begins or ends. */
export function showLinks(stage: Stage, map: FollowedMap): (cell: Cell) => string | undefined {
  const listed = remote(() => (map.info()?.links ? map.name() : undefined), listLinks, map.version);
  const links = (): Link[] => listed.value() ?? [];
  stage.paint(DEPTH.detail, (scene) => drawLinks(scene, links()));
  stage.explain(() => (links().length > 0 ? [["Link", palette().link, "ring"]] : []));
  return (cell) => {
    const text = (end: Link["from"]): string => cellText(cellOf(end), stage.shape);
    const link = links().find(({ from, to }) => [text(from), text(to)].includes(text(cell)));
    if (!link) return undefined;
    const way = `${text(link.from)} ${link.bothWays ? "↔" : "→"} ${text(link.to)}`;
    return `Link “${link.id}”, ${way}, cost ${count(link.cost)}`;
  };
}
