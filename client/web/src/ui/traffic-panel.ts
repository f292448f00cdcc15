import { online } from "../api/connection";
import { SAMPLES_KEPT, type TrafficSample } from "../api/traffic";
import type { Reader } from "../reactive";
import { h, svg } from "./dom";
import { count, duration } from "./format";

const HEIGHT = 22;

function sparkline(values: Reader<number[]>): SVGElement {
  const line = (): string => {
    const most = Math.max(...values()) || 1;
    const first = SAMPLES_KEPT - values().length;
    const heights = values().map((value) =>
      (HEIGHT - 1 - ((HEIGHT - 3) * value) / most).toFixed(1),
    );
    return `M0 ${HEIGHT - 1}H${first}${heights.map((y, i) => `L${first + i} ${y}`).join("")}`;
  };
  return svg(
    "svg",
    { viewBox: `0 0 ${SAMPLES_KEPT} ${HEIGHT}`, "aria-hidden": "true" },
    svg("path", { class: "area", d: () => `${line()}V${HEIGHT}H0z` }),
    svg("path", { d: line }),
  );
}

/** The last minute of the server's calls, from every client. */
export function trafficPanel(samples: Reader<TrafficSample[]>): HTMLElement {
  const gauge = (name: string, key: keyof TrafficSample, format: (value: number) => string) => {
    const latest = (): string => {
      const value = samples().at(-1)?.[key];
      return value === undefined || !online() ? "–" : format(value);
    };
    const chart = sparkline(() => samples().map((sample) => sample[key] ?? 0));
    return h("div", {}, h("dl", {}, h("dt", {}, name), h("dd", {}, latest)), chart);
  };
  return h(
    "section",
    { class: "traffic", "aria-label": "Server traffic" },
    gauge("Calls a second", "perSecond", (rate) => count(Math.round(rate))),
    gauge("Median", "median", duration),
    gauge("99th percentile", "p99", duration),
  );
}
