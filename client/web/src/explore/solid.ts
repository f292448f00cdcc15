// All floors of an exploration, one above another, to turn and tilt.
//
// The projection is parallel, so a floor is its picture under an affine transform, and drawing from
// the lowest floor to the highest hides the right things.

import { type Cell, clamp, type Point, type Shape, type Size } from "../cells";
import { type Reader, state } from "../reactive";
import { stepOf } from "../stage/keys";
import { badge, circle, drawEnd, stroke } from "../stage/marks";
import type { Stage } from "../stage/stage";
import { keepDrawn, sizeOf } from "../stage/surface";
import { h } from "../ui/dom";
import { palette } from "../ui/theme";
import type { Moment } from "./replay";

const RADIANS_PER_PIXEL = 0.008;
const RADIANS_PER_KEY = 0.09;
const MARGIN_PIXELS = 22;

interface Angles {
  turn: number;
  /** Of the eye above the floors. */
  tilt: number;
}

/** From a point of the map, in cells, to the pixel where it is seen. */
type Projection = (point: Cell) => Point;

/** One in which the whole fits, however it is turned. */
function projection(
  shape: Shape,
  floors: number[],
  { turn, tilt }: Angles,
  size: Size,
): Projection {
  const diagonal = Math.hypot(shape.width, shape.height);
  const rise = floors[floors.length - 1] - floors[0];
  const tall = Math.min(0.3 * (floors.length - 1), 1.7) * diagonal * Math.cos(tilt);
  const scale = Math.min(
    (size.width - 2 * MARGIN_PIXELS) / diagonal,
    (size.height - 2 * MARGIN_PIXELS) / (diagonal * Math.sin(tilt) + tall),
  );
  return ({ x, y, z }: Cell): Point => {
    const [across, down] = [x - shape.width / 2, y - shape.height / 2];
    const toward = across * Math.sin(turn) + down * Math.cos(turn);
    const height = rise > 0 ? tall * ((z - floors[0]) / rise - 0.5) : 0;
    return {
      x: size.width / 2 + scale * (across * Math.cos(turn) - down * Math.sin(turn)),
      y: size.height / 2 + scale * (toward * Math.sin(tilt) - height),
    };
  };
}

function edgesOf({ width, height }: Size, floors: number[], project: Projection): Path2D {
  const corners = [
    [0, 0],
    [width, 0],
    [width, height],
    [0, height],
  ];
  const [low, high] = [floors[0], floors[floors.length - 1]].map((z) =>
    corners.map(([x, y]) => project({ x, y, z })),
  );
  const edges = new Path2D();
  for (let i = 0; i < corners.length; i++) {
    const next = (i + 1) % corners.length;
    edges.moveTo(low[next].x, low[next].y);
    for (const { x, y } of [low[i], high[i], high[next]]) edges.lineTo(x, y);
  }
  return edges;
}

function drawSolid(
  context: CanvasRenderingContext2D,
  stage: Stage,
  moment: Moment,
  angles: Angles,
  size: Size,
): void {
  const { shape, floors } = stage;
  const canvas = { context, colours: palette() };
  const project = projection(shape, floors, angles, size);
  const centre = ({ x, y, z }: Cell): Point => project({ x: x + 0.5, y: y + 0.5, z });

  stroke(context, edgesOf(shape, floors, project), canvas.colours.wall, 0.4);
  for (const z of floors) {
    const [origin, right, down] = [
      [0, 0],
      [1, 0],
      [0, 1],
    ].map(([x, y]) => project({ x, y, z }));
    const onto = new DOMMatrix([
      right.x - origin.x,
      right.y - origin.y,
      down.x - origin.x,
      down.y - origin.y,
      origin.x,
      origin.y,
    ]);
    const shown = z === stage.floor();
    context.save();
    context.transform(onto.a, onto.b, onto.c, onto.d, onto.e, onto.f);
    context.imageSmoothingEnabled = Math.hypot(onto.a, onto.b) < 2;
    context.globalAlpha = shown ? 0.95 : clamp(2.3 / floors.length, 0.1, 0.5);
    context.drawImage(moment.pictureOf(z).image, 0, 0);
    context.restore();
    if (!shown) continue;
    const [edge, rim] = [new Path2D(), new Path2D()];
    edge.rect(0, 0, shape.width, shape.height);
    rim.addPath(edge, onto);
    stroke(context, rim, canvas.colours.start, 2);
  }

  const way = new Path2D();
  for (const { x, y } of moment.trail().map(centre)) way.lineTo(x, y);
  stroke(context, way, canvas.colours.casing, 5);
  stroke(context, way, canvas.colours.path, 2.75);
  for (const end of ["start", "goal"] as const) drawEnd(canvas, end, centre(moment.walk[end]), 8);
  if (moment.place === moment.trip.last) return;
  const dot = new Path2D();
  circle(dot, centre(moment.explorer()), 5.5);
  badge(canvas, dot, canvas.colours.ink);
}

export function solid(stage: Stage, moment: Reader<Moment | undefined>): HTMLElement {
  const angles = state<Angles>({ turn: 0.5, tilt: 0.42 });
  const rotate = ({ x, y }: Point, radians: number): void =>
    angles.set({
      turn: angles().turn - x * radians,
      tilt: clamp(angles().tilt + y * radians, 0.06, 1.45),
    });

  const canvas: HTMLCanvasElement = h("canvas", {
    tabindex: 0,
    role: "application",
    "aria-label": "The maze in three dimensions. Drag, or use the arrow keys, to turn it.",
    on: {
      pointerdown: ({ pointerId }) => canvas.setPointerCapture(pointerId),
      pointermove: ({ pointerId, movementX: x, movementY: y }) => {
        if (canvas.hasPointerCapture(pointerId)) rotate({ x, y }, RADIANS_PER_PIXEL);
      },
      keydown: (event) => {
        const step = stepOf(event);
        if (step) event.preventDefault();
        if (step) rotate(step, RADIANS_PER_KEY);
      },
    },
  });
  const size = sizeOf(canvas);
  keepDrawn(canvas, size, (context) => {
    const now = moment();
    if (now) drawSolid(context, stage, now, angles(), size());
  });
  return h(
    "div",
    { class: "stage solid" },
    h("div", { class: "viewport" }, canvas),
    h("footer", {}, "Drag, or use the arrow keys, to turn it."),
  );
}
