// The server's rate and latency, from /metrics. Reading that is also how the viewer notices that
// the server has gone, or is back.

import { derived, effect, lifetime, type Reader, state } from "../reactive";
import { connection, received, send, token } from "./connection";
import { pause } from "./remote";

export const SAMPLES_KEPT = 60;
const INTERVAL_MILLIS = 1000;
const PATIENCE_MILLIS = 10_000;
const SCRAPES_PER_LATENCY = 10;
const BUCKET = /^keiro_rpc_duration_seconds_bucket\{method="(\w+)",le="([^"]+)"\} (\S+)$/gm;
const MEANT_TO_LAST = /^(Watch|WaitFor|PlayGames|ExploreMaze)/;

export interface TrafficSample {
  perSecond: number;
  /** In seconds, over the last ten. None if no call ended in them. */
  median?: number;
  p99?: number;
}

interface Scrape {
  seconds: number;
  /** How many calls have taken at most each time, in rising order up to infinity. */
  calls: Map<number, number>;
}

async function scrape(): Promise<Scrape> {
  const response = await send("metrics", { signal: AbortSignal.timeout(PATIENCE_MILLIS) });
  const calls = new Map<number, number>();
  for (const [, method, le, count] of (await received(response.text())).matchAll(BUCKET)) {
    const bound = le === "+Inf" ? Number.POSITIVE_INFINITY : Number(le);
    if (!MEANT_TO_LAST.test(method)) calls.set(bound, (calls.get(bound) ?? 0) + Number(count));
  }
  return { seconds: performance.now() / 1000, calls };
}

function callsBetween(old: Scrape, now: Scrape, bound = Number.POSITIVE_INFINITY): number {
  return (now.calls.get(bound) ?? 0) - (old.calls.get(bound) ?? 0);
}

/** Interpolates within a bucket, as Prometheus does. */
function quantile(old: Scrape, now: Scrape, share: number): number | undefined {
  const wanted = share * callsBetween(old, now);
  let [lower, below] = [0, 0];
  for (const bound of now.calls.keys()) {
    const within = callsBetween(old, now, bound);
    if (within >= wanted && within > 0) {
      const upper = Number.isFinite(bound) ? bound : lower;
      return lower + ((upper - lower) * (wanted - below)) / (within - below);
    }
    [lower, below] = [bound, within];
  }
  return undefined;
}

/** The last minute, the oldest first. */
export function watchTraffic(): Reader<TrafficSample[]> {
  const samples = state<TrafficSample[]>([]);
  let scrapes: Scrape[] = [];

  function add(now: Scrape): void {
    const last = scrapes.at(-1);
    if (last && callsBetween(last, now) >= 0) {
      const sample = {
        perSecond: callsBetween(last, now) / (now.seconds - last.seconds),
        median: quantile(scrapes[0], now, 0.5),
        p99: quantile(scrapes[0], now, 0.99),
      };
      samples.set([...samples(), sample].slice(-SAMPLES_KEPT));
    } else {
      scrapes = []; // The counts are of another run of the server.
    }
    scrapes = [...scrapes, now].slice(-SCRAPES_PER_LATENCY);
  }

  async function poll(signal: AbortSignal): Promise<void> {
    while (!signal.aborted) {
      // A failure shows in the state of the connection.
      await scrape().then(add, () => {});
      await pause(INTERVAL_MILLIS, signal);
    }
  }

  const locked = derived(() => connection() === "locked");
  effect(() => {
    token();
    if (!locked()) void poll(lifetime());
  });
  return samples;
}
