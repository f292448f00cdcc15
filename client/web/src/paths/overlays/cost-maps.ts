import { bytesOf } from "../../api/bytes";
import { call } from "../../api/calls";
import { hasCode } from "../../api/connection";
import { remote, ticker } from "../../api/remote";
import { derived, state } from "../../reactive";
import { drawPicture, pictureOf, windowInSight, windowJson } from "../../stage/picture";
import { DEPTH } from "../../stage/scene";
import { along, mix, pixel, pixelsByByte } from "../../ui/colour";
import { type Choices, field, select } from "../../ui/controls";
import { count } from "../../ui/format";
import { note, problem } from "../../ui/panel";
import { palette } from "../../ui/theme";
import type { Overlay } from "../bench";

const BANDS = 24;
const POLL_MILLIS = 1000;

const ANCHORS = [
  ...["bottom left", "bottom right", "top right", "top left"].map(
    (corner) => `the ${corner} corner`,
  ),
  ...["bottom", "right", "top", "left"].map((side) => `the ${side} side`),
];

export const costMapOverlay: Overlay = ({ stage, trip }) => {
  const index = state("0");
  const known = state(1); // How many there are.
  const pending = state(false); // They may be built or repaired at any moment, with no news of it.
  const ticks = ticker(POLL_MILLIS);
  const inSight = windowInSight(stage);
  const { value, error } = remote(
    () => trip.subject() && { subject: trip.subject(), window: inSight(), index: Number(index()) },
    async ({ window, ...rest }, signal) => {
      const request = { ...rest, window: windowJson(window) };
      const reply = await call("InspectService/DrawCostMap", request, signal).catch((refusal) => {
        pending.set(hasCode(refusal, "failed_precondition"));
        throw refusal;
      });
      known.set(reply.count ?? 1);
      pending.set(!reply.inUse);
      const costs = new Float32Array(bytesOf(reply.costs).buffer);
      const [least, most] = costs.reduce(
        (range, cost) => (cost < 0 ? range : [Math.min(range[0], cost), Math.max(range[1], cost)]),
        [Number.POSITIVE_INFINITY, 0],
      );
      return { window, costs, least: Math.min(least, most), most };
    },
    () => [trip.map.info(), pending() && ticks()],
  );

  // Every other band is a little lighter, which draws the lines of equal cost.
  const pixels = derived(() =>
    pixelsByByte((byte) => {
      const band = Math.floor((byte * BANDS) / 256);
      const colour = along(palette().ramp, band / (BANDS - 1));
      return pixel(mix(colour, palette().ground, band % 2 === 0 ? 0 : 0.14), 0.9);
    }),
  );
  const picture = derived(() => {
    const [drawn, colours] = [value(), pixels()];
    if (!drawn) return undefined;
    const { window, costs, least, most } = drawn;
    const byteOf = (cost: number): number =>
      Math.floor((255 * (cost - least)) / (most - least || 1));
    return pictureOf(window, (sample) => (costs[sample] < 0 ? 0 : colours[byteOf(costs[sample])]));
  });
  stage.paint(DEPTH.overlay, (scene) => drawPicture(scene, picture()));
  stage.explain(() => {
    const range = [value()?.least, value()?.most].map((cost = 0) => count(Math.round(cost)));
    return value() ? [[`Cost ${range.join(" to ")}`, palette().ramp]] : [];
  });

  const choices = (): Choices<string> => {
    const anchored = !trip.map.info()?.links && stage.shape.depth === 1;
    return Array.from({ length: known() }, (_, i) => [
      String(i),
      `${i}: from ${(anchored && ANCHORS[i]) || "a remote cell"}`,
    ]);
  };
  return [
    field("Cost map", select(index, choices)),
    note(() =>
      value() && pending()
        ? "An edit has made some move cheaper, so searches go without these until they are repaired."
        : "The cost to every cell from one source. The difference between two cells bounds the cost between them, which guides a search.",
    ),
    problem(error),
  ];
};
