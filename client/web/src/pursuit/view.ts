// The Pursuit view: a game in the arena, to watch or to play.

import type { GameKind, GameSetup, Player, Steer, Team } from "../api/types";
import { derived, frameEffect, keyed, lifetime, type Reader, state } from "../reactive";
import { DEPTH } from "../stage/scene";
import { Stage } from "../stage/stage";
import {
  button,
  choicesOf,
  field,
  iconButton,
  numberInput,
  seedField,
  segments,
  select,
} from "../ui/controls";
import { type Content, h, isPlainKey } from "../ui/dom";
import { count, percent } from "../ui/format";
import { blank, facts, figures, note, problem, row, section, view } from "../ui/panel";
import { palette } from "../ui/theme";
import { CONTEST, drawBoard, drawPlay, HUNT, keysOf, outlineOf, type Style } from "./drawing";
import { Game } from "./game";

const KINDS: Record<GameKind, string> = {
  GAME_KIND_CONTEST: "Maze with pills",
  GAME_KIND_HUNT: "Hunt in open rooms",
};
const TEAMS: Record<Team, string> = {
  TEAM_UCT: "Tree search",
  TEAM_PUBLISHED: "Published tree search",
  TEAM_RULES: "Rules",
  TEAM_CHASE: "Shortest path",
  TEAM_RANDOM: "Random",
};
const PLAYERS: Record<Player, string> = {
  PLAYER_SIMPLE: "Simple",
  PLAYER_LOOKAHEAD: "Lookahead",
  PLAYER_SEARCH: "Tree search",
};
const ROLES = { watch: "Watch", steer: "Steer the target" };
const SPEEDS = ["0.25", "0.5", "1", "2", "4", "8"].map(
  (speed) => [speed, `${speed}× speed`] as const,
);
const STEERS: Record<string, Steer | undefined> = {
  ArrowUp: "STEER_UP",
  ArrowRight: "STEER_RIGHT",
  ArrowDown: "STEER_DOWN",
  ArrowLeft: "STEER_LEFT",
};
// A hunt's steps are whole cells, so at the contest's pace nobody could follow it.
const HUNT_PACE = 0.25;

const role = state<keyof typeof ROLES>("watch");
const kind = state<GameKind>("GAME_KIND_CONTEST");
const team = state<Team>("TEAM_UCT");
const player = state<Player>("PLAYER_LOOKAHEAD");
const chasers = state(4);
const seed = state(1);
const speed = state("1");

// Someone who chooses settings by keyboard keeps the focus, and anyone else is ready to steer.
let pointed = false;
for (const type of ["pointerdown", "keydown"])
  document.addEventListener(
    type,
    () => {
      pointed = type === "pointerdown";
    },
    { capture: true },
  );

/** Whether it is a list or a number, whose value the arrow keys choose. */
function isSetting(element: unknown): boolean {
  return element instanceof HTMLElement && element.matches("select, [type=number]");
}

function arena(
  game: Game,
  style: Style,
  steering: boolean,
  banner: Reader<string | undefined>,
): Content {
  const board = derived(() => game.position()?.board);
  const size = () => board() && { width: board()?.width ?? 0, height: board()?.height ?? 0 };
  return keyed(size, (sides) => {
    if (!sides)
      return () =>
        game.error() !== undefined && blank("The game cannot begin", problem(game.error));
    const shape = {
      width: sides.width + 2 * style.margin,
      height: sides.height + 2 * style.margin,
      depth: 1,
    };
    const stage = new Stage(shape, { label: "Arena", withoutCursor: true });
    const ground = derived(() => {
      const now = board();
      return now && { board: now, outline: outlineOf(now, style) };
    });
    stage.paint(DEPTH.ground, (scene) => {
      const now = ground();
      if (now) drawBoard(scene, now.board, now.outline, style);
    });
    stage.paint(DEPTH.marks, (scene) => {
      const now = game.position();
      if (now) drawPlay(scene, now, style);
    });
    stage.explain(() => keysOf(style, palette()));
    stage.floating.append(
      h("p", { class: "banner", role: "status", hidden: () => !banner() }, banner),
    );
    if (steering && (pointed || !isSetting(document.activeElement)))
      frameEffect(() => stage.canvas.focus());
    return stage.element;
  });
}

function scoreboard(game: Game, contest: boolean): Content {
  const frame = () => game.position()?.frame;
  const told = (read: () => number | undefined) => () => frame() && count(read());
  const foreseen = (): string | undefined => {
    const { junctions, foreseen: right = 0 } = game.position() ?? {};
    return junctions ? `${right} of ${junctions}, ${percent(right / junctions)}` : undefined;
  };
  const predicted = (): string | undefined => {
    const { junction, next } = frame()?.prediction ?? {};
    if (!junction) return undefined;
    const [across, down] = [(next?.x ?? 0) - (junction.x ?? 0), (next?.y ?? 0) - (junction.y ?? 0)];
    const way = across ? (across > 0 ? "right" : "left") : down > 0 ? "down" : "up";
    return `${way} at ${junction.x ?? 0},${junction.y ?? 0}`;
  };
  return section(
    "This game",
    h(
      "div",
      { class: "answer" },
      contest
        ? figures(
            ["Score", told(() => frame()?.score)],
            ["Lives", told(() => frame()?.lives)],
            ["Level", told(() => 1 + (frame()?.levelNumber ?? 0))],
          )
        : figures(["Catches", told(() => frame()?.catches)]),
    ),
    facts(
      ["Tick", told(() => frame()?.tick)],
      ["Target", () => frame() && `at ${frame()?.target?.x ?? 0},${frame()?.target?.y ?? 0}`],
      ["Predicted move", predicted],
      ["Predicted rightly", foreseen],
    ),
    note(
      "The team learns the target's habits as it plays, and predicts its choice at the next junction.",
    ),
    problem(() => (game.position() ? game.error() : undefined)),
  );
}

function play(
  setup: GameSetup,
  steering: boolean,
  again: () => void,
): { panel: Content; work: Content } {
  const contest = setup.kind === "GAME_KIND_CONTEST";
  const steer = state<Steer | undefined>(undefined);
  const game = new Game(setup, steer, () => Number(speed()) * (contest ? 1 : HUNT_PACE));
  const over = derived(() => game.position()?.frame.result !== undefined);
  const unsteered = (): boolean => steering && !steer();
  game.playing.set(!steering);

  const keydown = (event: KeyboardEvent): void => {
    if (!steering || !STEERS[event.key] || !isPlainKey(event)) return;
    // Arrows choose among radio buttons too.
    if (isSetting(event.target) || event.target instanceof HTMLInputElement) return;
    event.preventDefault();
    steer.set(STEERS[event.key]);
    game.playing.set(!over());
  };
  document.addEventListener("keydown", keydown, { signal: lifetime() });

  const banner = derived(() => {
    if (!over()) return unsteered() ? "Press an arrow key to begin" : undefined;
    const { score, catches } = game.position()?.frame.result ?? {};
    return contest
      ? `Game over. The target scored ${count(score)}.`
      : `Time is up. Catches: ${count(catches)}.`;
  });
  const stuck = (): boolean => over() || unsteered();
  const controls = h(
    "div",
    { class: "toolbar" },
    iconButton(
      () => (game.playing() ? "pause" : "play"),
      () => (game.playing() ? "Pause" : "Play"),
      () => game.playing.set(!game.playing()),
      { class: "square primary", disabled: stuck },
    ),
    iconButton("step", "Play one tick", () => void game.step(1), {
      disabled: () => stuck() || game.playing(),
    }),
    select(speed, SPEEDS, { "aria-label": "Speed" }),
    button("New game", again),
  );
  return {
    panel: scoreboard(game, contest),
    work: [controls, arena(game, contest ? CONTEST : HUNT, steering, banner)],
  };
}

export function pursuitView(): HTMLElement {
  const setup = (): GameSetup => ({
    kind: kind(),
    tactics: { team: team(), seed: String(seed()) },
    target: player(),
    chasers: chasers(),
  });
  const played = keyed(
    () => ({ setup: setup(), steering: role() === "steer" }),
    (now) => play(now.setup, now.steering, () => seed.set(seed() + 1)),
  );
  const settings = h(
    "section",
    {},
    segments("Your part", role, choicesOf(ROLES)),
    field("Game", select(kind, choicesOf(KINDS))),
    row(
      field("Team", select(team, choicesOf(TEAMS))),
      field(
        "Target's player",
        select(player, choicesOf(PLAYERS), { disabled: () => role() === "steer" }),
      ),
    ),
    row(field("Chasers", numberInput(chasers, 1, 16)), seedField(seed)),
  );
  return view([settings, () => played().panel], () => played().work);
}
