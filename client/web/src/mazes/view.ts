// The Mazes view: one maze in colour with its features, and many more to pick from.

import { bytesOf } from "../api/bytes";
import { call } from "../api/calls";
import { remote } from "../api/remote";
import type { Generator, MazeRecipe, Reply } from "../api/types";
import { cellOf, cellsOf, clamp, type Shape, shapeOf, whole } from "../cells";
import { FollowedMap } from "../map/followed-map";
import { Ground } from "../map/ground";
import { derived, keyed, type Reader, sameJson, state } from "../reactive";
import { addressOf } from "../route";
import { boxOf, placeEnd } from "../stage/marks";
import { drawPicture, pictureOf } from "../stage/picture";
import { DEPTH } from "../stage/scene";
import { Stage } from "../stage/stage";
import { button, choicesOf, field, numberInput, seedField, segments, select } from "../ui/controls";
import { type Content, h } from "../ui/dom";
import { count, plural } from "../ui/format";
import { blank, note, problem, row, view } from "../ui/panel";
import { palette } from "../ui/theme";
import { COLOURINGS, type Colouring, describePart, keysOfParts, pixelsOfParts } from "./colouring";
import { featurePanel } from "./features";
import { type Sample, scatter } from "./scatter";
import { mazeSource } from "./source";

const GENERATORS: Record<Exclude<Generator, "GENERATOR_DECOY">, string> = {
  GENERATOR_KRUSKAL: "Kruskal",
  GENERATOR_PRIM: "Prim",
  GENERATOR_GROWING_TREE: "Growing tree",
  GENERATOR_ALDOUS_BRODER: "Aldous-Broder",
  GENERATOR_DIVISION: "Recursive division",
  GENERATOR_SIDEWINDER: "Sidewinder",
};

const LARGEST_SIDE = 1001;
const MOST_CELLS_COLOURED = 1 << 22;
const MOST_SAMPLES = 300;
const CELLS_SAMPLED = 1 << 24;

const generator = state<keyof typeof GENERATORS>("GENERATOR_KRUSKAL");
const side = state(49);
const seed = state(1);
const firstSeed = state(1);
const colouring = state<Colouring>("branch");

type Measures = Omit<Reply<"MazeService/MeasureMaze">, "parts"> & {
  shape: Shape;
  parts: Uint8Array;
};

function recipeOf(ownSeed: number): MazeRecipe {
  return { generator: generator(), width: side(), seed: String(ownSeed) };
}

function mazeStage(map: FollowedMap, shape: Shape, latest: Reader<Measures | undefined>): Content {
  const measures = () => (sameJson(latest()?.shape, shape) ? latest() : undefined);
  const ground = new Ground(map, shape);
  const stage = new Stage(shape, {
    label: "Maze",
    describe: (cell) => {
      const part = measures()?.parts[cell.y * shape.width + cell.x];
      return part === undefined ? ground.describe(cell) : describePart(part);
    },
  });
  const picture = derived(() => {
    const parts = measures()?.parts;
    if (!parts?.length) return undefined;
    const pixels = pixelsOfParts(colouring(), palette());
    return pictureOf({ ...whole(shape), floor: 0, stride: 1 }, (cell) => pixels[parts[cell]]);
  });
  const flaw = derived(() => cellsOf(measures()?.flaw?.cells));

  ground.showOn(stage);
  stage.paint(DEPTH.detail, (scene) => {
    drawPicture(scene, picture());
    scene.context.fillStyle = scene.colours.path;
    for (const cell of flaw())
      scene.context.fillRect(...boxOf(scene, { ...cell, width: 1, height: 1 }));
  });
  stage.paint(DEPTH.marks, (scene) => {
    const now = measures();
    for (const end of ["start", "goal"] as const) if (now) placeEnd(scene, end, cellOf(now[end]));
  });
  stage.explain(() => {
    if (picture()) return keysOfParts(colouring(), palette());
    const found = measures()?.flaw;
    return found ? [[found.loop ? "A loop" : "Cut off", palette().path]] : [];
  });

  const remark = (): string | undefined => {
    const found = measures()?.flaw;
    if (!found) return measures() && !picture() ? "It is too large to colour." : undefined;
    const cells = plural(found.size, "cell");
    return `It is not a perfect maze: ${found.loop ? `it has a loop of ${cells}` : `a part of ${cells} is cut off`}.`;
  };
  const choices = segments("Colour by", colouring, choicesOf(COLOURINGS), {
    disabled: () => !picture(),
  });
  return [
    h(
      "div",
      { class: "toolbar" },
      h("span", {}, "Colour by"),
      choices,
      h("strong", { role: "status" }, remark),
    ),
    stage.element,
  ];
}

function sampler(): HTMLElement {
  const many = (): number => clamp(Math.floor(CELLS_SAMPLED / side() ** 2), 1, MOST_SAMPLES);
  const { value, error } = remote(
    () => ({ recipe: recipeOf(firstSeed()), count: many() }),
    async (request, signal): Promise<Sample[]> => {
      const { features = [] } = await call("MazeService/SampleMazes", request, signal);
      return features.map((each, i) => ({ seed: Number(request.recipe.seed) + i, features: each }));
    },
  );
  const turn = (pages: number): void => firstSeed.set(Math.max(1, firstSeed() + pages * many()));
  return h(
    "section",
    { class: "sidecar", "aria-label": "Pick a maze" },
    h(
      "div",
      { class: "toolbar" },
      h("h2", {}, () => `Seeds ${count(firstSeed())} to ${count(firstSeed() + many() - 1)}`),
      button("Previous", () => turn(-1), { disabled: () => firstSeed() === 1 }),
      button("Next", () => turn(1)),
    ),
    note("Each dot is a maze. Pick one by a click or the arrow keys."),
    problem(error),
    scatter(() => value() ?? [], seed, seed.set),
  );
}

export function mazesView(): HTMLElement {
  const source = mazeSource(() => recipeOf(seed()));
  const map = new FollowedMap(source.name, source.renew);
  const { value, error } = remote(
    () => {
      const info = map.info();
      return info && { name: info.name, shape: shapeOf(info) };
    },
    async ({ name, shape }, signal): Promise<Measures> => {
      const parts = shape.width * shape.height <= MOST_CELLS_COLOURED;
      const reply = await call("MazeService/MeasureMaze", { map: name, parts }, signal);
      return { ...reply, shape, parts: bytesOf(reply.parts) };
    },
    map.version,
  );

  const panel = [
    source.panel(
      field("Generator", select(generator, choicesOf(GENERATORS))),
      row(field("Size", numberInput(side, 5, LARGEST_SIDE, 2)), seedField(seed)),
    ),
    problem(error),
    featurePanel(
      () => value()?.features,
      () => !value()?.flaw,
    ),
  ];
  const maze = keyed(map.shape, (shape) => {
    if (!shape) return source.absence(map.error);
    if (shape.depth === 1) return mazeStage(map, shape, value);
    const link = h("a", { href: () => addressOf("explore", source.name()) }, "Explore it instead");
    return blank("Only a maze of one floor has features", link);
  });
  const others = keyed(source.generated, (generated) => generated && sampler());
  return view(panel, h("div", { class: "split" }, h("div", { class: "work" }, maze), others));
}
