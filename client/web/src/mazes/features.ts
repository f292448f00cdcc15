// The 17 features of a maze, in their groups.

import type { MazeFeatures } from "../api/types";
import type { Reader } from "../reactive";
import { type Content, h } from "../ui/dom";
import { count } from "../ui/format";
import { type Fact, facts, section } from "../ui/panel";

type Feature = keyof MazeFeatures;

export function signed(value: number): string {
  return `${value < 0 ? "−" : "+"}${Math.abs(value).toFixed(2)}`;
}

const CELLS: [string, Feature][] = [
  ["Straight", "straight"],
  ["Turn", "turn"],
  ["T junction", "tJunction"],
  ["Cross", "cross"],
  ["Dead end", "deadEnd"],
];

const SOLUTION: [string, Feature][] = [
  ["Length", "solutionLength"],
  ["Turns", "solutionTurns"],
];

const BRANCHES: [string, Feature][] = [
  ["Perimeter sum", "perimeterSum"],
  ["Adjacent pairs", "adjacentBranches"],
];

const SIDES: [string, left: Feature, right: Feature, balance?: Feature][] = [
  ["Cells", "leftSize", "rightSize", "sizeRatio"],
  ["Count", "leftCount", "rightCount", "countRatio"],
  ["Size s.d.", "leftSizeStd", "rightSizeStd"],
];

/** A maze that is not `perfect` has only its counts of cells. */
export function featurePanel(
  features: Reader<MazeFeatures | undefined>,
  perfect: Reader<boolean>,
): Content {
  const text = (feature: Feature, format: (value: number) => string = count): string | undefined =>
    features() && perfect() ? format(features()?.[feature] ?? 0) : undefined;
  const fact = ([name, feature]: [string, Feature]): Fact => [name, () => text(feature)];
  const cell = (read: Reader<string | undefined>): HTMLElement => h("td", {}, () => read() ?? "–");
  const rounded = (value: number): string => count(Math.round(10 * value) / 10);
  const sides = h(
    "table",
    {},
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        h("td"),
        ["Left", "Right", "Balance"].map((name) => h("th", {}, name)),
      ),
    ),
    h(
      "tbody",
      {},
      SIDES.map(([name, left, right, balance]) =>
        h(
          "tr",
          {},
          h("th", { scope: "row" }, name),
          [left, right].map((side) => cell(() => text(side, rounded))),
          balance ? cell(() => text(balance, signed)) : h("td"),
        ),
      ),
    ),
  );
  const counts = CELLS.map(
    ([name, kind]): Fact => [name, () => features() && count(features()?.[kind])],
  );
  const paired = (items: Fact[]): HTMLElement => h("div", { class: "paired" }, facts(...items));
  return [
    section("Solution", paired(SOLUTION.map(fact))),
    section("Branches", facts(...BRANCHES.map(fact)), sides),
    section("Cells", paired(counts)),
  ];
}
