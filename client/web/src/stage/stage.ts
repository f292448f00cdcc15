import {
  type Area,
  type Cell,
  cellText,
  clamp,
  overlap,
  type Point,
  type Shape,
  type Size,
  whole,
} from "../cells";
import { derived, type Reader, Roll, sameJson, state } from "../reactive";
import { iconButton } from "../ui/controls";
import { type Content, h, styled } from "../ui/dom";
import { palette } from "../ui/theme";
import { Camera, type Pose, scaleToFit } from "./camera";
import { followGestures } from "./gestures";
import { followKeys, ZOOM_STEP } from "./keys";
import { type Key, legend } from "./legend";
import { outline } from "./marks";
import { DEPTH, type Layer, type Scene } from "./scene";
import { keepDrawn, sizeOf } from "./surface";

const CAPTION_PIXELS = 34; // As in styles/stage.css.

/** What a press on the map does, in place of panning. */
export interface Tool {
  /** The cells that it would act on. */
  areaAt(cell: Cell): Area;
  /** Returns what to call with each cell that the press is dragged to. */
  press(cell: Cell): (cell: Cell) => void;
}

/** Something on the map that can be dragged, whatever the tool. */
export interface Handle {
  /** The key that brings it to the cursor. */
  key: string;
  centre: Reader<Point | undefined>;
  moveTo(cell: Cell): void;
}

/** How the canvas is shared among panes, each of which lies `top` pixels below its caption's top. */
interface Grid {
  columns: number;
  top: number;
  pane: Size;
}

export interface StageOptions {
  label: string;
  /** The floors that can be shown, if not all. */
  floors?: number[];
  /** What to say of the cell under the cursor. */
  describe?: (cell: Cell) => string | undefined;
  tool?: Reader<Tool | undefined>;
  /** For a stage whose arrow keys do something else. */
  withoutCursor?: boolean;
}

/**
 * A map that can be panned and zoomed, with layers on it.
 *
 * With captions it is split into as many panes, which all show the same part of the map.
 */
export class Stage {
  readonly element: HTMLElement;
  readonly canvas: HTMLCanvasElement;
  readonly camera: Camera;
  readonly floors: number[];
  readonly floor = state(0);
  readonly cursor = state<Point | undefined>(undefined, sameJson);
  readonly handles = new Roll<Handle>();
  /** These are told of a click or Space, when there is no tool. */
  readonly pickers = new Roll<(point: Point) => void>();
  readonly captions = new Roll<Content>();
  /** Elements that lie over the first pane. */
  readonly floating = h("div", { class: "floating" });

  private readonly layers = new Roll<{ depth: number; draw: Layer }>();
  private readonly keys = new Roll<Reader<Key[]>>();
  private readonly grid: Reader<Grid>;

  constructor(
    readonly shape: Shape,
    readonly options: StageOptions,
  ) {
    this.floors = options.floors ?? Array.from({ length: shape.depth }, (_, z) => z);
    this.floor.set(this.floors[0]);
    this.canvas = h("canvas", { tabindex: 0, role: "application", "aria-label": options.label });
    const size = sizeOf(this.canvas);
    this.grid = derived(() => gridOf(shape, size(), this.captions.items().length), sameJson);
    this.camera = new Camera(shape, () => this.grid().pane);
    this.element = this.build();
    keepDrawn(this.canvas, size, (context) => this.draw(context));
    followGestures(this);
    followKeys(this);
    if (!options.withoutCursor) this.paint(DEPTH.cursor, (scene) => this.drawCursor(scene));
  }

  /** Like `explain`, it lasts as long as the running effect. */
  paint(depth: number, draw: Layer): void {
    this.layers.add({ depth, draw });
  }

  explain(keys: Reader<Key[]>): void {
    this.keys.add(keys);
  }

  visible(pose: Pose): Area | undefined {
    const { width, height } = this.grid().pane;
    const first = this.camera.toMap({ x: 0, y: 0 }, pose);
    const last = this.camera.toMap({ x: width, y: height }, pose);
    const [x, y] = [Math.floor(first.x), Math.floor(first.y)];
    const seen = { x, y, width: Math.ceil(last.x) - x, height: Math.ceil(last.y) - y };
    return width > 0 ? overlap(seen, whole(this.shape)) : undefined;
  }

  /** The corner of the pane that holds a pixel of the canvas. */
  cornerOfPaneAt({ x, y }: Point): Point {
    const { top, pane } = this.grid();
    return { x: x - (x % pane.width), y: y - (y % (top + pane.height)) + top };
  }

  /** The nearest on the floor that is shown. */
  cellAt({ x, y }: Point): Cell {
    return {
      x: clamp(Math.floor(x), 0, this.shape.width - 1),
      y: clamp(Math.floor(y), 0, this.shape.height - 1),
      z: this.floor(),
    };
  }

  pick(point: Point): void {
    for (const picker of this.pickers.items()) picker(point);
  }

  stepFloor(by: number): void {
    this.floor.set(this.floors[this.floors.indexOf(this.floor()) + by] ?? this.floor());
  }

  private build(): HTMLElement {
    const captions = styled(
      h("div", { class: "captions" }, () =>
        this.captions.items().map((caption) => h("figure", {}, h("figcaption", {}, caption))),
      ),
      () => ({ "--columns": String(this.grid().columns) }),
    );
    styled(this.floating, () => ({ top: `${this.grid().top}px` }));
    const zoom = h(
      "div",
      { class: "cluster" },
      iconButton("minus", "Zoom out", () => this.camera.zoom(1 / ZOOM_STEP)),
      iconButton("plus", "Zoom in", () => this.camera.zoom(ZOOM_STEP)),
      iconButton("fit", "Fit the map", () => this.camera.fit()),
    );
    const floors = h(
      "div",
      { class: "cluster", hidden: this.floors.length === 1 },
      iconButton("down", "Floor below", () => this.stepFloor(-1)),
      h("output", { "aria-label": "Floor" }, () => `z = ${this.floor()}`),
      iconButton("up", "Floor above", () => this.stepFloor(1)),
    );

    const keys = derived(() => this.keys.items().flatMap((read) => read()), sameJson);
    const told = derived(() => this.readout());
    const readout = h(
      "output",
      { class: "readout", "aria-label": "Cell", hidden: () => !told() },
      told,
    );
    return h(
      "div",
      { class: "stage" },
      h("div", { class: "viewport" }, this.canvas, captions, this.floating, readout),
      h("footer", {}, legend(keys), floors, zoom),
    );
  }

  private readout(): string {
    const cursor = this.cursor();
    if (!cursor || this.options.withoutCursor) return "";
    const cell = this.cellAt(cursor);
    return [cellText(cell, this.shape), this.options.describe?.(cell)].filter(Boolean).join(" · ");
  }

  private draw(context: CanvasRenderingContext2D): void {
    const pose = this.camera.pose();
    const visible = this.visible(pose);
    if (!visible) return;
    const { columns, top, pane: size } = this.grid();
    const { scale } = pose;
    const corner = this.camera.toPane({ x: 0, y: 0 }, pose);
    const at = ({ x, y }: Point, inset = 0.5): Point => ({
      x: corner.x + (x + inset) * scale,
      y: corner.y + (y + inset) * scale,
    });
    const layers = this.layers.items().toSorted((a, b) => a.depth - b.depth);
    for (let pane = 0; pane < Math.max(1, this.captions.items().length); pane++) {
      context.save();
      context.translate(
        Math.round((pane % columns) * size.width),
        Math.round(Math.floor(pane / columns) * (top + size.height) + top),
      );
      context.rect(0, 0, Math.round(size.width), Math.round(size.height));
      context.clip();
      for (const { draw } of layers) {
        context.save();
        draw({ context, colours: palette(), scale, floor: this.floor(), pane, visible, at });
        context.restore();
      }
      context.beginPath();
      context.restore();
    }
  }

  private drawCursor(scene: Scene): void {
    const cursor = this.cursor();
    if (!cursor) return;
    const cell = this.cellAt(cursor);
    outline(scene, this.options.tool?.()?.areaAt(cell) ?? { ...cell, width: 1, height: 1 });
  }
}

/** Arranges the panes so that the map is largest in each. */
function gridOf(map: Size, canvas: Size, captions: number): Grid {
  const top = captions > 0 ? CAPTION_PIXELS : 0;
  const panes = Math.max(1, captions);
  const grids = Array.from({ length: panes }, (_, i) => ({
    columns: i + 1,
    top,
    pane: {
      width: canvas.width / (i + 1),
      height: canvas.height / Math.ceil(panes / (i + 1)) - top,
    },
  }));
  return grids.reduce((a, b) => (scaleToFit(map, b.pane) > scaleToFit(map, a.pane) ? b : a));
}
