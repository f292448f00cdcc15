import { call, tell } from "../api/calls";
import { hasCode } from "../api/connection";
import { awake, pause } from "../api/remote";
import type { GameFrame, GameSetup, Level, Steer } from "../api/types";
import { type Area, type Cell, cellOf, cellsOf, sameCell } from "../cells";
import { effect, lifetime, onLeave, type Reader, state, untracked } from "../reactive";
import { notify } from "../ui/notices";

const TICK_MILLIS = 40;
const IDLE_SECONDS = 3600; // For which it may be paused.

/** A level, with its cells unpacked, and the area that holds them. */
export interface Board extends Area {
  level: Level;
  cells: Cell[];
}

export interface Position {
  frame: GameFrame;
  board: Board;
  pills: Cell[];
  powerPills: Cell[];
  /** How many junctions the target has left, and at how many it went the predicted way. */
  junctions: number;
  foreseen: number;
}

function boardOf(level: Level): Board {
  const cells = cellsOf(level.cells);
  const [xs, ys] = [cells.map(({ x }) => x), cells.map(({ y }) => y)];
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  return { level, cells, x, y, width: Math.max(...xs) + 1 - x, height: Math.max(...ys) + 1 - y };
}

function after(before: Position | undefined, frame: GameFrame): Position {
  const { level, eaten, target } = frame;
  const left = (pills: Cell[] = []): Cell[] =>
    eaten ? pills.filter((pill) => !sameCell(pill, cellOf(eaten))) : pills;
  const was = cellOf(before?.frame.target);
  const { junction, next } = before?.frame.prediction ?? {};
  const { x, y } = cellOf(target);
  const chose =
    !!junction &&
    sameCell(cellOf(junction), was) &&
    Math.abs(x - was.x) + Math.abs(y - was.y) === 1;
  return {
    frame,
    board: level || !before ? boardOf(level ?? {}) : before.board,
    pills: level ? cellsOf(level.pills?.pills) : left(before?.pills),
    powerPills: level ? cellsOf(level.pills?.powerPills) : left(before?.powerPills),
    junctions: (before?.junctions ?? 0) + Number(chose),
    foreseen: (before?.foreseen ?? 0) + Number(chose && sameCell(cellOf(next), cellOf(target))),
  };
}

/** One game in the server's arena, which moves only as this steps it. */
export class Game {
  readonly position = state<Position | undefined>(undefined);
  readonly playing = state(false);
  readonly error = state<unknown>(undefined);
  private readonly life = lifetime();
  private id: string | undefined;
  private turn: Promise<void> = Promise.resolve();
  private missed = false; // A reply, and with it perhaps some pills or a new level.

  /** `speed` is the ticks to play in the time of one. */
  constructor(
    private readonly setup: GameSetup,
    private readonly steer: Reader<Steer | undefined>,
    private readonly speed: Reader<number>,
  ) {
    effect(() => {
      if (awake()) void (this.playing() ? this.play(lifetime()) : this.step(0));
    });
    onLeave(() => this.close());
  }

  /** Plays some ticks, after any that are being played. It first opens the game, if need be. */
  step(ticks: number): Promise<void> {
    this.turn = this.turn
      .then(() => this.advance(ticks))
      .catch((error) => {
        this.missed = true;
        if (hasCode(error, "lost", "unauthenticated")) return;
        if (this.id && hasCode(error, "not_found")) {
          this.id = undefined;
          return notify("The server no longer has that game, so it begins again.");
        }
        this.error.set(error);
        this.playing.set(false);
      });
    return this.turn;
  }

  private async play(signal: AbortSignal): Promise<void> {
    for (let due = performance.now(); !signal.aborted; ) {
      const speed = untracked(this.speed);
      await this.step(Math.ceil(speed));
      due = Math.max(due + TICK_MILLIS / Math.min(speed, 1), performance.now());
      await pause(due - performance.now(), signal);
    }
  }

  private async advance(ticks: number): Promise<void> {
    if (this.life.aborted) return;
    if (!this.id) {
      const opened = await call("PursuitService/OpenGame", {
        setup: this.setup,
        idleSeconds: IDLE_SECONDS,
      });
      this.id = opened.game;
      this.position.set(after(undefined, opened.frame ?? {}));
      if (this.life.aborted) return this.close();
    }
    if (ticks === 0) return;
    const request = { game: this.id, ticks, steer: this.steer(), withLevel: this.missed };
    const { frames = [] } = await call("PursuitService/StepGame", request);
    this.missed = false;
    this.error.set(undefined);
    this.position.set(frames.reduce(after, this.position()));
    if (frames.at(-1)?.result) this.playing.set(false);
  }

  private close(): void {
    if (this.id) tell("PursuitService/CloseGame", { game: this.id });
  }
}
