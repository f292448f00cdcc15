// The cells that each algorithm expanded for the same trip, in panes side by side.

import { bytesOf } from "../../api/bytes";
import { call } from "../../api/calls";
import { remote } from "../../api/remote";
import type { Algorithm, Reply, Request } from "../../api/types";
import { derived, effect, type Reader, state, untracked } from "../../reactive";
import { circle, fill } from "../../stage/marks";
import {
  drawPicture,
  pictureOf,
  samplesOf,
  type Window,
  windowInSight,
  windowJson,
} from "../../stage/picture";
import { DEPTH, type Layer, type Scene } from "../../stage/scene";
import { along, pixel, pixelsByByte } from "../../ui/colour";
import { checkbox, choicesOf, field, slider } from "../../ui/controls";
import { h } from "../../ui/dom";
import { duration, explanation, plural } from "../../ui/format";
import { note } from "../../ui/panel";
import { palette } from "../../ui/theme";
import { drawRoute, routeOf } from "../answer";
import type { Bench, Overlay } from "../bench";
import { ALGORITHMS, LAYERS } from "../words";

const LAST = 255;
const MOST_DOTS = 5000; // So few cells are drawn as dots, or they would be lost on a large map.
const FIRST_SHOWN: Algorithm[] = [
  "ALGORITHM_ASTAR",
  "ALGORITHM_JPS",
  "ALGORITHM_PRESEARCH",
  "ALGORITHM_LANDMARKS",
];

let line: Promise<unknown> = Promise.resolve();

/** One at a time, so that no search is timed while another shares the server's cores. */
function explainInTurn(
  request: Request<"InspectService/ExplainPath">,
  signal: AbortSignal,
): Promise<Reply<"InspectService/ExplainPath">> {
  const reply = line.then(() => call("InspectService/ExplainPath", request, signal));
  line = reply.catch(() => {});
  return reply;
}

function drawDots(scene: Scene, window: Window, order: Uint8Array, samples: number[]): void {
  if (window.floor !== scene.floor) return;
  const columns = samplesOf(window).width;
  for (const sample of samples) {
    const x = window.x + (sample % columns) * window.stride;
    const y = window.y + Math.floor(sample / columns) * window.stride;
    const dot = new Path2D();
    circle(dot, scene.at({ x, y }, window.stride / 2), Math.max(3, 0.4 * scene.scale));
    fill(scene.context, dot, along(scene.colours.ramp, order[sample] / LAST));
    scene.context.strokeStyle = scene.colours.ink;
    scene.context.lineWidth = 0.6;
    scene.context.stroke(dot);
  }
}

function showPane(
  { stage, trip, unit }: Bench,
  algorithm: Algorithm,
  pane: number,
  inSight: Reader<Window>,
  until: Reader<number>,
): void {
  const { value, error } = remote(
    () => trip.request(algorithm) && { request: trip.request(algorithm), window: inSight() },
    async ({ request, window }, signal) => {
      const pictured = { ...request, window: windowJson(window) };
      const reply = await explainInTurn(pictured, signal);
      return { ...reply, window, order: bytesOf(reply.order), route: routeOf(reply.path) };
    },
    trip.map.info,
  );

  const paint = (depth: number, draw: Layer): void =>
    stage.paint(depth, (scene) => scene.pane === pane && draw(scene));
  effect(() => {
    const [search, last] = [value(), until()];
    if (!search) return;
    const { window, order, expanded = 0, path } = search;
    const jumps = path?.layer === "LAYER_JUMP" || path?.layer === "LAYER_LANDMARKS";
    if (jumps && expanded <= MOST_DOTS) {
      const samples = [...order.keys()].filter(
        (sample) => order[sample] > 0 && order[sample] <= last,
      );
      return paint(DEPTH.pathMarks, (scene) => drawDots(scene, window, order, samples));
    }
    const pixels = pixelsByByte((byte) =>
      byte > 0 && byte <= last ? pixel(along(palette().ramp, byte / LAST), 0.9) : 0,
    );
    const picture = pictureOf(window, (sample) => pixels[order[sample]]);
    paint(DEPTH.overlay, (scene) => drawPicture(scene, picture));
  });
  paint(DEPTH.path, (scene) => {
    const route = value()?.route;
    if (route && until() === LAST) drawRoute(scene, route, unit().size);
  });

  const outcome = derived(() => {
    const search = value();
    if (!search) return error() ? explanation(error()) : "Searching…";
    const [layer] = LAYERS[search.path?.layer ?? "LAYER_UNSPECIFIED"];
    const by = ALGORITHMS[algorithm].startsWith(layer) ? [] : [`by ${layer.toLowerCase()}`];
    return [plural(search.expanded ?? 0, "cell"), duration(search.searchSeconds), ...by].join(
      " · ",
    );
  });
  stage.captions.add([h("strong", {}, ALGORITHMS[algorithm]), h("span", {}, outcome)]);
}

export const expansionOverlay: Overlay = (bench) => {
  const inSight = windowInSight(bench.stage);
  const until = state(LAST);
  const choices = choicesOf(ALGORITHMS).map(([algorithm, label]) => ({
    algorithm,
    label,
    shown: state(FIRST_SHOWN.includes(algorithm)),
  }));
  effect(() => {
    const panes = choices.filter(({ shown }) => shown());
    untracked(() => {
      for (const [pane, { algorithm }] of panes.entries())
        showPane(bench, algorithm, pane, inSight, until);
    });
  });
  bench.stage.explain(() => [["Expanded, first to last", palette().ramp]]);
  return [
    h(
      "div",
      { class: "checks", role: "group", "aria-label": "Algorithms to compare" },
      choices.map(({ label, shown }) => checkbox(label, shown)),
    ),
    field(
      "Replay the searches",
      slider(until, () => LAST),
    ),
    note("Pre-search expands the cells that A* does. Landmarks uses its cost maps as a bound."),
  ];
};
