import { hasBit } from "../api/bytes";
import type { Profile } from "../api/types";
import { type Area, type Cell, overlap, type Shape } from "../cells";
import { derived, type Reader, sameJson, state } from "../reactive";
import type { Key } from "../stage/legend";
import { boxOf, circle, fill, write } from "../stage/marks";
import { drawPicture, type Picture, pictureOf, sampleAt } from "../stage/picture";
import { DEPTH, type Scene } from "../stage/scene";
import type { Stage } from "../stage/stage";
import { mix, pixel } from "../ui/colour";
import type { Palette } from "../ui/palette";
import { palette } from "../ui/theme";
import type { FollowedMap } from "./followed-map";
import { TREES, terrainColour, terrainLabel, terrainName, type Unit, unitOf } from "./terrain";
import { type Samples, Tiles } from "./tiles";

// The pixels for each cell from which these are drawn.
const GRID_FROM = 9;
const TREES_FROM = 12;
const WEIGHTS_FROM = 26;

const MOST_KEYS = 8;

// Beside the 256 terrains, a sample may show one of these.
const OBSTACLE = 256;
const CRAMPED = 257;

function kindAt({ window, terrain, covered, open }: Samples, sample: number, unit: Unit): number {
  if (hasBit(covered, sample)) return OBSTACLE;
  const cramped = window.stride === 1 && open[sample] === 0 && unit.weights[terrain[sample]] > 0;
  return cramped ? CRAMPED : terrain[sample];
}

function keyOf(kind: number, unit: Unit, colours: Palette): [label: string, colour: string] {
  if (kind === OBSTACLE) return ["Obstacle", colours.obstacle];
  if (kind === CRAMPED) return ["No room to stand", colours.cramped];
  return [terrainLabel(kind, unit), terrainColour(kind, unit, colours)];
}

/** Colours samples for one unit in one theme, and keeps what it has made. */
class Painter {
  private readonly pixels = new Uint32Array(256 * (CRAMPED + 1)); // By kind and open share.
  private readonly painted = new WeakMap<Samples, Picture & { kinds: number[] }>();

  constructor(
    readonly unit: Unit,
    private readonly colours: Palette,
  ) {}

  paint(samples: Samples): Picture & { kinds: number[] } {
    const known = this.painted.get(samples);
    if (known) return known;
    const seen = new Uint8Array(CRAMPED + 1);
    const picture = pictureOf(samples.window, (sample) => {
      const kind = kindAt(samples, sample, this.unit);
      const entry = 256 * kind + samples.open[sample];
      seen[kind] = 1;
      this.pixels[entry] ||= pixel(this.blend(kind, samples.open[sample] / 255));
      return this.pixels[entry];
    });
    const made = { ...picture, kinds: [...seen.keys()].filter((kind) => seen[kind]) };
    this.painted.set(samples, made);
    return made;
  }

  // A sample names one cell of many, so the rest are taken for plain walls and ground.
  private blend(kind: number, open: number): string {
    const [, own] = keyOf(kind, this.unit, this.colours);
    return this.unit.weights[kind] > 0
      ? mix(this.colours.wall, own, open)
      : mix(own, this.colours.ground, open);
  }
}

/** A map's terrain and obstacles, as one unit meets them. */
export class Ground {
  readonly unit: Reader<Unit>;
  /** For an overlay whose own colours would be lost among those of the terrain. */
  readonly greyed = state(false);
  private readonly colours: Reader<Palette>;
  private readonly tiles: Tiles;
  private readonly painter: Reader<Painter>;
  private readonly kindsInSight = state<number[]>([], sameJson);

  constructor(map: FollowedMap, shape: Shape, profile: Reader<Profile> = () => ({})) {
    this.unit = derived(() => unitOf(map.info() ?? {}, profile()), sameJson);
    this.colours = derived(() => ({ ...palette(), ...(this.greyed() && palette().greys) }));
    this.painter = derived(() => new Painter(this.unit(), this.colours()));
    const subject = derived(
      () => (map.name() === undefined ? undefined : { map: map.name(), profile: profile() }),
      sameJson,
    );
    this.tiles = new Tiles(shape, subject);
    map.listeners.add((changed) => this.tiles.invalidate(changed));
  }

  showOn(stage: Stage): void {
    stage.paint(DEPTH.ground, (scene) => this.draw(scene));
    stage.paint(DEPTH.detail, drawGrid);
  }

  keys(): Key[] {
    const keys = this.kindsInSight().map((kind) => keyOf(kind, this.unit(), this.colours()));
    return [...new Map(keys)].filter(([label]) => label !== "Ground").slice(0, MOST_KEYS);
  }

  /** None if it is shown too coarsely to tell. */
  describe({ x, y, z }: Cell): string | undefined {
    const samples = this.tiles.finestAt(x, y, z);
    if (samples?.window.stride !== 1) return undefined;
    const sample = sampleAt(samples.window, x, y);
    const kind = kindAt(samples, sample, this.unit());
    const [label] = keyOf(kind, this.unit(), this.colours());
    if (kind >= OBSTACLE)
      return `${label}, on ${terrainName(samples.terrain[sample]).toLowerCase()}`;
    return samples.open[sample] > 0 ? label : `${label}, blocked`;
  }

  private draw(scene: Scene): void {
    const kinds = new Set<number>();
    for (const { part, samples } of this.tiles.cover(scene.visible, scene.floor, scene.scale)) {
      if (!samples) {
        scene.context.fillStyle = scene.colours.cramped;
        scene.context.fillRect(...boxOf(scene, part));
        continue;
      }
      const picture = this.painter().paint(samples);
      for (const kind of picture.kinds) kinds.add(kind);
      drawPicture(scene, picture, part);
      const area = overlap(part, scene.visible);
      if (area && samples.window.stride === 1 && scene.scale >= TREES_FROM) {
        this.drawSymbols(scene, samples, area);
      }
    }
    this.kindsInSight.set([...kinds].sort((a, b) => a - b));
  }

  private drawSymbols(scene: Scene, samples: Samples, area: Area): void {
    const { context, scale } = scene;
    const [unit, colours] = [this.unit(), this.colours()];
    const faint = mix(colours.ink, colours.heavy, 0.45);
    const crowns = new Path2D();
    for (let y = area.y; y < area.y + area.height; y++) {
      for (let x = area.x; x < area.x + area.width; x++) {
        const kind = kindAt(samples, sampleAt(samples.window, x, y), unit);
        const weight = unit.weights[kind];
        if (kind === TREES) circle(crowns, scene.at({ x, y }), 0.27 * scale);
        else if (scale >= WEIGHTS_FROM && weight && weight !== 1) {
          const text = String(weight);
          write(context, text, scene.at({ x, y }), scale / Math.max(2.8, 0.7 * text.length), faint);
        }
      }
    }
    fill(context, crowns, mix(terrainColour(TREES, unit, colours), colours.casing, 0.14));
  }
}

function drawGrid(scene: Scene): void {
  const { context, visible, scale } = scene;
  if (scale < GRID_FROM) return;
  const [left, top, width, height] = boxOf(scene, visible);
  const sharp = (edge: number): number => Math.round(edge * devicePixelRatio) / devicePixelRatio;
  const thin = 1 / devicePixelRatio;
  context.fillStyle = scene.colours.wall;
  context.globalAlpha = Math.min(0.11, 0.015 * (scale - GRID_FROM));
  for (let x = 1; x < visible.width; x++)
    context.fillRect(sharp(left + x * scale), top, thin, height);
  for (let y = 1; y < visible.height; y++)
    context.fillRect(left, sharp(top + y * scale), width, thin);
}
