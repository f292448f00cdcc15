// Answers from the server that follow their questions.

import {
  derived,
  effect,
  lifetime,
  onCleanup,
  type Reader,
  sameJson,
  state,
  untracked,
} from "../reactive";
import { hasCode, online } from "./connection";

// A call that has been overtaken may run this long, so that answers keep coming during a drag.
const GRACE_MILLIS = 200;
const RETRY_MILLIS = 1000;

/** A hidden tab asks for no more than /metrics: a browser has only six connections for all its tabs. */
const visible = state(!document.hidden);
document.addEventListener("visibilitychange", () => visible.set(!document.hidden));
export const awake = derived(() => online() && visible());

/** Ends early, with no error, if `signal` is aborted. */
export function pause(millis: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const end = (): void => {
      clearTimeout(timer);
      signal.removeEventListener("abort", end);
      resolve();
    };
    const timer = setTimeout(end, signal.aborted ? 0 : millis);
    signal.addEventListener("abort", end);
  });
}

/** Changes at this interval, for as long as the running effect lasts. */
export function ticker(millis: number): Reader<number> {
  const ticks = state(0);
  const timer = setInterval(() => ticks.set(ticks() + 1), millis);
  onCleanup(() => clearInterval(timer));
  return ticks;
}

export interface Remote<T> {
  /** The last answer, which stays until the next arrives. None after an error. */
  value: Reader<T | undefined>;
  error: Reader<unknown>;
}

/**
 * Asks again whenever `question` changes, or anything that `news` reads, or the connection returns.
 *
 * One call runs at a time, and the next takes the latest question. After news alone it first rests
 * for as long as the last call took, so a busy map cannot keep the server busy with pictures.
 */
export function remote<Question, T>(
  question: Reader<Question | undefined>,
  ask: (question: Question, signal: AbortSignal) => Promise<T>,
  news: Reader<unknown> = () => {},
): Remote<T> {
  const latest = derived(question, sameJson);
  const value = state<T | undefined>(undefined);
  const error = state<unknown>(undefined);
  const life = lifetime();
  let stale = false;
  let turn: { asked: Question; began: number; stop: AbortController } | undefined;
  onCleanup(() => turn?.stop.abort());

  /** Returns how long to rest. */
  async function answer(asked: Question, signal: AbortSignal): Promise<number> {
    const began = performance.now();
    try {
      const answered = await ask(asked, signal);
      if (signal.aborted || latest() === undefined) return 0;
      value.set(answered);
      error.set(undefined);
    } catch (thrown) {
      if (signal.aborted || hasCode(thrown, "lost", "unauthenticated")) return 0;
      value.set(undefined);
      error.set(thrown);
      if (hasCode(thrown, "unavailable")) {
        stale = true;
        return RETRY_MILLIS;
      }
    }
    return Math.min(performance.now() - began, RETRY_MILLIS);
  }

  async function catchUp(): Promise<void> {
    for (let asked = latest(); asked !== undefined && stale && awake() && !life.aborted; ) {
      stale = false;
      turn = { asked, began: performance.now(), stop: new AbortController() };
      const rest = await answer(asked, turn.stop.signal);
      turn.began = Number.NEGATIVE_INFINITY;
      if (asked === latest()) await pause(rest, turn.stop.signal);
      asked = latest();
    }
    turn = undefined;
  }

  effect(() => {
    const asked = latest();
    news();
    awake();
    stale = true;
    if (asked === undefined) value.set(undefined);
    if (!turn) return void untracked(catchUp);
    if (asked === turn.asked) return;
    const { stop, began } = turn;
    setTimeout(() => stop.abort(), Math.max(0, began + GRACE_MILLIS - performance.now()));
  });
  return { value, error };
}
