import { call, stream } from "../api/calls";
import { hasCode } from "../api/connection";
import { awake, pause } from "../api/remote";
import type { MapJson } from "../api/types";
import { type Area, areaOf, type Shape, shapeOf } from "../cells";
import { derived, effect, lifetime, type Reader, Roll, sameJson, state } from "../reactive";

const RETRY_MILLIS = 1000;

/** Whichever map has a name, as it is now. While the name changes, it stays the last one. */
export class FollowedMap {
  /** None at first, and while there is an `error`. */
  readonly info = state<MapJson | undefined>(undefined, sameJson);
  readonly error = state<unknown>(undefined);
  readonly name = derived(() => this.info()?.name);
  readonly version = derived(() => this.info()?.version);
  readonly shape: Reader<Shape | undefined> = derived(() => {
    const info = this.info();
    return info && shapeOf(info);
  }, sameJson);
  /** These are told where cells have changed, on any floor. */
  readonly listeners = new Roll<(changed: Area[]) => void>();

  /** `replace` may take a map that has gone as a cue to name another, and then returns true. */
  constructor(
    wanted: Reader<string | undefined>,
    private readonly replace: (name: string) => boolean = () => false,
  ) {
    const name = derived(wanted);
    effect(() => {
      const now = name();
      if (now === undefined) this.info.set(undefined);
      else if (awake()) void this.follow(now, lifetime());
    });
  }

  private async follow(name: string, signal: AbortSignal): Promise<void> {
    while (!signal.aborted) {
      try {
        for await (const news of stream("InspectService/WatchMap", { map: name }, signal)) {
          await this.take(name, news.version, news.indexesReady, signal);
          const changed = (news.changed ?? []).map(areaOf);
          for (const listener of this.listeners.items()) listener(changed);
        }
      } catch (error) {
        if (signal.aborted || (hasCode(error, "not_found") && this.replace(name))) return;
        if (!hasCode(error, "lost", "unauthenticated", "unavailable")) {
          this.info.set(undefined);
          this.error.set(error);
        }
      }
      await pause(RETRY_MILLIS, signal);
    }
  }

  private async take(
    name: string,
    version: string | undefined,
    ready: boolean | undefined,
    signal: AbortSignal,
  ): Promise<void> {
    const known = this.info();
    if (known?.name === name && known.version === version && known.indexes?.ready === ready) return;
    const { map } = await call("MapService/GetMap", { name }, signal);
    signal.throwIfAborted();
    this.info.set(map);
    this.error.set(undefined);
  }
}
