// Values that change, and work that follows them.
//
// An effect runs again whenever a state that it read has changed. It owns whatever was started while
// it ran, and ends all of that first. So a view is taken down by running its effect again.

export type Reader<T> = () => T;

export interface State<T> extends Reader<T> {
  set(value: T): void;
}

let owner: Effect | undefined;
let reader: Effect | undefined;

function within<T>(asOwner: Effect | undefined, asReader: Effect | undefined, work: () => T): T {
  const outer = [owner, reader];
  [owner, reader] = [asOwner, asReader];
  try {
    return work();
  } finally {
    [owner, reader] = outer;
  }
}

class Effect {
  private static made = 0;
  readonly age = Effect.made++;
  readonly cleanups: (() => void)[] = [];
  private ended = false;

  constructor(
    private readonly work: () => void,
    readonly schedule: (effect: Effect) => void,
  ) {
    onCleanup(() => {
      this.ended = true;
      this.clean();
    });
  }

  run(): void {
    this.clean();
    if (!this.ended) within(this, this, this.work);
  }

  private clean(): void {
    for (const cleanup of this.cleanups.splice(0).reverse()) untracked(cleanup);
  }
}

const due = new Set<Effect>();

// The oldest goes first, so an effect runs after its owner and after the values that it derives from.
function runDue(): void {
  while (due.size > 0) {
    const oldest = [...due].reduce((a, b) => (a.age < b.age ? a : b));
    due.delete(oldest);
    oldest.run();
  }
}

function runSoon(effect: Effect): void {
  if (!due.has(effect)) queueMicrotask(runDue);
  due.add(effect);
}

export type Equality<T> = (a: T, b: T) => boolean;

export function sameJson(a: unknown, b: unknown): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

export function state<T>(value: T, same: Equality<T> = Object.is): State<T> {
  const readers = new Set<Effect>();
  const read = (): T => {
    const effect = reader;
    if (effect && !readers.has(effect)) {
      readers.add(effect);
      effect.cleanups.push(() => readers.delete(effect));
    }
    return value;
  };
  const set = (next: T): void => {
    if (same(value, next)) return;
    value = next;
    for (const effect of readers) effect.schedule(effect);
  };
  return Object.assign(read, { set });
}

/** A state that is kept elsewhere, or in another form. */
export function proxy<T>(read: Reader<T>, set: (value: T) => void): State<T> {
  return Object.assign(() => read(), { set });
}

/** For data that changes in place: whoever has read it runs again once it is raised. */
export function beacon(): Reader<unknown> & { raise(): void } {
  const changes = state(undefined, () => false);
  return Object.assign(() => changes(), { raise: () => changes.set(undefined) });
}

export function effect(work: () => void): void {
  new Effect(work, runSoon).run();
}

/** An effect that runs at most once for each frame of the screen. */
export function frameEffect(work: () => void): void {
  let waiting = false;
  const schedule = (self: Effect): void => {
    if (waiting) return;
    waiting = true;
    requestAnimationFrame(() => {
      waiting = false;
      self.run();
    });
  };
  schedule(new Effect(work, schedule));
}

/** Computes once for all its readers, and wakes them only when the result differs. */
export function derived<T>(compute: Reader<T>, same: Equality<T> = Object.is): Reader<T> {
  let result: State<T> | undefined;
  effect(() => {
    const value = compute();
    result ??= state(value, same);
    result.set(value);
  });
  return () => (result as State<T>)();
}

/** The same, but only once the value has held still for a while. */
export function settled<T>(read: Reader<T>, millis: number): Reader<T> {
  const latest = derived(read, sameJson);
  const result = state(untracked(latest), sameJson);
  effect(() => {
    const timer = setTimeout(result.set, millis, latest());
    onCleanup(() => clearTimeout(timer));
  });
  return result;
}

export function untracked<T>(read: Reader<T>): T {
  return within(owner, undefined, read);
}

/** Builds something for each different value of `key`, whatever else the building reads. */
export function keyed<K, T>(key: Reader<K>, build: (key: K) => T): Reader<T> {
  const current = derived(key, sameJson);
  return derived(() => {
    const value = current();
    return untracked(() => build(value));
  });
}

export function onCleanup(cleanup: () => void): void {
  owner?.cleanups.push(cleanup);
}

/** The same, and also when the page is left, for what the server would otherwise keep. */
export function onLeave(cleanup: () => void): void {
  onCleanup(cleanup);
  window.addEventListener("pagehide", cleanup, { signal: lifetime() });
}

/** Is aborted when the running effect ends, or runs again. */
export function lifetime(): AbortSignal {
  const life = new AbortController();
  onCleanup(() => life.abort());
  return life.signal;
}

/** A list whose every item stays for as long as the effect that added it. */
export class Roll<T> {
  private readonly list = state<readonly T[]>([]);
  readonly items: Reader<readonly T[]> = this.list;

  add(item: T): void {
    this.list.set([...untracked(this.list), item]);
    onCleanup(() => this.list.set(this.list().filter((other) => other !== item)));
  }
}
