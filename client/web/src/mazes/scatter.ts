// Many mazes, plotted by the three features that best tell mazes apart. Two are the axes and the
// third is the colour.

import type { MazeFeatures } from "../api/types";
import type { Point } from "../cells";
import { derived, type Reader, state } from "../reactive";
import { stepOf } from "../stage/keys";
import { legend } from "../stage/legend";
import { sizeOf } from "../stage/surface";
import { along, mix } from "../ui/colour";
import { choicesOf, field, select } from "../ui/controls";
import { type Content, h, svg } from "../ui/dom";
import { count } from "../ui/format";
import { palette } from "../ui/theme";
import { signed } from "./features";

const AXES = {
  solutionTurns: "Solution turns",
  perimeterSum: "Perimeter sum",
  sizeRatio: "Size balance",
};
type Axis = keyof typeof AXES;

const MARGIN = { left: 58, right: 18, top: 14, bottom: 44 };
const PIXELS_PER_TICK = 70;

export interface Sample {
  seed: number;
  features: MazeFeatures;
}

interface Scale {
  axis: Axis;
  least: number;
  most: number;
  /** From 0 to 1. */
  shareOf(value?: number): number;
}

function scaleOf(axis: Axis, samples: Sample[]): Scale {
  const values = samples.map(({ features }) => features[axis] ?? 0);
  const pad = 0.04 * (Math.max(...values) - Math.min(...values)) || 1;
  const reach = Math.max(...values.map(Math.abs)) + pad; // So that an even balance is in the middle.
  const [least, most] =
    axis === "sizeRatio" ? [-reach, reach] : [Math.min(...values) - pad, Math.max(...values) + pad];
  return { axis, least, most, shareOf: (value = 0) => (value - least) / (most - least) };
}

/** Round numbers, at most `room` of them. */
function ticksOf({ least, most }: Scale, room: number): number[] {
  const rough = (most - least) / Math.max(room, 2);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = ([1, 2, 5].find((digit) => digit * power >= rough) ?? 10) * power;
  const first = Math.ceil(least / step);
  return Array.from({ length: Math.floor(most / step) - first + 1 }, (_, i) => (first + i) * step);
}

function textOf(axis: Axis, value = 0): string {
  return axis === "sizeRatio" ? signed(value) : count(value);
}

function rampOf(axis: Axis): string[] {
  const { left, right, corridor, hedge, ramp } = palette();
  return axis === "sizeRatio"
    ? [left[0], left[1], mix(corridor, hedge, 0.1), right[1], right[0]]
    : ramp;
}

/** The nearest dot that lies more or less that way. */
function neighbour<Dot extends Point>(dots: Dot[], from: Point, way: Point): Dot | undefined {
  const ahead = (dot: Dot): number => (dot.x - from.x) * way.x + (dot.y - from.y) * way.y;
  const aside = (dot: Dot): number => Math.abs((dot.x - from.x) * way.y - (dot.y - from.y) * way.x);
  const effort = (dot: Dot): number => ahead(dot) + 2 * aside(dot);
  return dots.filter((dot) => ahead(dot) > 0).sort((a, b) => effort(a) - effort(b))[0];
}

export function scatter(
  samples: Reader<Sample[]>,
  seed: Reader<number>,
  pick: (seed: number) => void,
): Content {
  const tinted = state<Axis>("sizeRatio");
  const frame = h("div", { class: "plot" });
  const size = sizeOf(frame);

  const plot = derived(() => {
    if (samples().length === 0 || size().width === 0) return undefined;
    const [across, up] = (Object.keys(AXES) as Axis[])
      .filter((axis) => axis !== tinted())
      .map((axis) => scaleOf(axis, samples()));
    const tint = scaleOf(tinted(), samples());
    const [right, bottom] = [size().width - MARGIN.right, size().height - MARGIN.bottom];
    const xOf = (value?: number): number =>
      MARGIN.left + across.shareOf(value) * (right - MARGIN.left);
    const yOf = (value?: number): number => bottom - up.shareOf(value) * (bottom - MARGIN.top);
    const dots = samples().map((sample) => ({
      ...sample,
      x: xOf(sample.features[across.axis]),
      y: yOf(sample.features[up.axis]),
    }));
    return { across, up, tint, right, bottom, xOf, yOf, dots };
  });
  const chosen = () => plot()?.dots.find((dot) => dot.seed === seed());

  const axes = (): Content => {
    const now = plot();
    if (!now) return undefined;
    const { across, up, right, bottom, xOf, yOf } = now;
    const [centre, middle] = [(MARGIN.left + right) / 2, (MARGIN.top + bottom) / 2];
    return [
      ticksOf(across, right / PIXELS_PER_TICK).map((tick) => [
        svg("path", { d: `M${xOf(tick)} ${MARGIN.top}V${bottom}` }),
        svg("text", { x: xOf(tick), y: bottom + 17 }, count(tick)),
      ]),
      ticksOf(up, bottom / PIXELS_PER_TICK).map((tick) => [
        svg("path", { d: `M${MARGIN.left} ${yOf(tick)}H${right}` }),
        svg("text", { class: "end", x: MARGIN.left - 6, y: yOf(tick) + 4 }, count(tick)),
      ]),
      svg("text", { class: "title", x: centre, y: bottom + 37 }, AXES[across.axis]),
      svg(
        "text",
        { class: "title", transform: `translate(11 ${middle}) rotate(-90)` },
        AXES[up.axis],
      ),
    ];
  };

  const dots = (): Content => {
    const now = plot();
    return now?.dots.map(({ seed: own, features, x, y }) => {
      const told = choicesOf(AXES).map(([axis, name]) => `${name} ${textOf(axis, features[axis])}`);
      const attributes = {
        id: `seed-${own}`,
        role: "option",
        "aria-selected": () => String(seed() === own),
        cx: x,
        cy: y,
        r: 4.5,
        fill: along(rampOf(tinted()), now.tint.shareOf(features[tinted()])),
        on: { click: () => pick(own) },
      };
      return svg("circle", attributes, svg("title", {}, [`Seed ${own}`, ...told].join("\n")));
    });
  };

  const keydown = (event: KeyboardEvent): void => {
    const [way, all] = [stepOf(event), plot()?.dots];
    if (!way || !all) return;
    event.preventDefault();
    const from = chosen();
    const next = from ? neighbour(all, from, way) : all[0];
    if (next) pick(next.seed);
  };

  frame.append(
    svg(
      "svg",
      {
        tabindex: 0,
        role: "listbox",
        "aria-label": "Mazes by their features",
        "aria-activedescendant": () => chosen() && `seed-${seed()}`,
        on: { keydown },
      },
      svg("g", { class: "axes", "aria-hidden": "true" }, axes),
      dots,
      () => chosen() && svg("circle", { class: "chosen", cx: chosen()?.x, cy: chosen()?.y, r: 9 }),
    ),
  );
  const range = (): string => {
    const values = samples().map(({ features }) => features[tinted()] ?? 0);
    if (tinted() === "sizeRatio") return "Heavier left, to heavier right";
    return values.length > 0
      ? `${count(Math.min(...values))} to ${count(Math.max(...values))}`
      : "";
  };
  return [
    frame,
    h(
      "div",
      { class: "aside" },
      field("Colour", select(tinted, choicesOf(AXES))),
      legend(() => [[range(), rampOf(tinted())]]),
    ),
  ];
}
