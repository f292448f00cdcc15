import { bytesOf } from "../../api/bytes";
import { call } from "../../api/calls";
import { remote } from "../../api/remote";
import { type Cell, contains } from "../../cells";
import { derived } from "../../reactive";
import { drawPicture, pictureOf, sampleAt, windowInSight, windowJson } from "../../stage/picture";
import { DEPTH } from "../../stage/scene";
import { pixel, pixelsByByte } from "../../ui/colour";
import { count, plural } from "../../ui/format";
import { facts, note, problem } from "../../ui/panel";
import { palette } from "../../ui/theme";
import type { Overlay } from "../bench";

/** The largest has a colour of its own, and the rest take the others in turn. */
function colourOf(rank: number): string {
  const [largest, ...others] = palette().categories;
  return rank === 1 ? largest : others[(rank - 2) % others.length];
}

export const regionOverlay: Overlay = ({ stage, trip }) => {
  const inSight = windowInSight(stage);
  const { value, error } = remote(
    () => trip.subject() && { subject: trip.subject(), window: inSight() },
    async ({ subject, window }, signal) => {
      const request = { subject, window: windowJson(window) };
      const reply = await call("InspectService/DrawRegions", request, signal);
      return { ...reply, window, ranks: bytesOf(reply.ranks) };
    },
    trip.map.version,
  );
  const picture = derived(() => {
    const regions = value();
    const pixels = pixelsByByte((rank) => (rank ? pixel(colourOf(rank), 0.9) : 0));
    return regions && pictureOf(regions.window, (sample) => pixels[regions.ranks[sample]]);
  });
  stage.paint(DEPTH.overlay, (scene) => drawPicture(scene, picture()));
  stage.explain(() => [
    ["Largest region", colourOf(1)],
    ["Others", palette().categories.slice(1)],
  ]);

  const regionOf = (cell: Cell | undefined): string | undefined => {
    const { window, ranks, sizes = [] } = value() ?? {};
    if (!cell || !ranks || window?.stride !== 1 || window.floor !== cell.z) return undefined;
    if (!contains(window, cell)) return undefined;
    const rank = ranks[sampleAt(window, cell.x, cell.y)];
    if (rank > sizes.length) return "a small one";
    return rank === 0 ? "none" : `no. ${rank}, ${plural(sizes[rank - 1], "cell")}`;
  };
  return [
    facts(
      ["Regions", () => value() && count(value()?.count)],
      ["The start's", () => regionOf(trip.start())],
      ["The goal's", () => regionOf(trip.goal())],
    ),
    note("No path joins two regions, so a trip between them is refused without a search."),
    problem(error),
  ];
};
