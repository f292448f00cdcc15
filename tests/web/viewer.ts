// The viewer in a real Chromium, as a test drives it. $CHROMIUM is the browser's path.

import assert from "node:assert/strict";
import { after, type TestContext } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium, type Locator, type Page } from "playwright-core";
import type { Point, Size } from "../../client/web/src/cells";
import { channels, pixel } from "../../client/web/src/ui/colour";
import { Server } from "./server";

// Nothing is timed: a test waits for what it expects, and this is only when it gives up.
const PATIENCE_MILLIS = 30_000;
const COLOUR_TOLERANCE = 8;

const browser = chromium.launch({
  executablePath: process.env.CHROMIUM,
  args: ["--disable-gpu", "--disable-quic"],
});
after(async () => (await browser).close());

/** Waits until `check` passes, and fails as it last did if it never does. */
export async function eventually(check: () => Promise<void>): Promise<void> {
  for (const deadline = Date.now() + PATIENCE_MILLIS; ; await sleep(20)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

export class Viewer {
  private constructor(
    readonly server: Server,
    readonly page: Page,
  ) {}

  /** The test fails if the page throws, breaks its policy, or asks for anything but its server. */
  static async start(test: TestContext, environment?: Record<string, string>): Promise<Viewer> {
    const server = new Server(environment);
    const viewport = { width: 1280, height: 760 };
    const opening = (await browser).newPage({ viewport, reducedMotion: "reduce" });
    const [page] = await Promise.all([opening, server.start()]);
    const faults: string[] = [];
    page.setDefaultTimeout(PATIENCE_MILLIS);
    page.on("pageerror", (error) => faults.push(String(error.stack)));
    page.on("console", (message) => {
      const refused = message.text().startsWith("Failed to load resource");
      if (message.type() === "error" && !refused) faults.push(message.text());
    });
    page.on("request", (request) => {
      if (!request.url().startsWith(server.url)) faults.push(request.url());
    });
    test.after(async () => {
      await page.close();
      await server.kill();
      assert.deepEqual(faults, []);
    });
    return new Viewer(server, page);
  }

  async open(hash = ""): Promise<void> {
    await this.page.goto(this.server.url + hash);
  }

  /** The first stage's. */
  get canvas(): Locator {
    return this.page.getByRole("application").first();
  }

  field(label: string): Locator {
    return this.page.getByLabel(label, { exact: true });
  }

  async type(label: string, text: string): Promise<void> {
    await this.field(label).fill(text);
    await this.field(label).press("Enter");
  }

  async choose(name: string): Promise<void> {
    await this.page.getByRole("radio", { name, exact: true }).click();
  }

  async click(name: string): Promise<void> {
    await this.page.getByRole("button", { name, exact: true }).click();
  }

  async press(...keys: string[]): Promise<void> {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  fact(name: string): Locator {
    return this.page.locator(`dt:text-is("${name}") + dd`);
  }

  /** Waits until each named result reads so. */
  async reads(facts: Record<string, string | RegExp>): Promise<void> {
    for (const [name, expected] of Object.entries(facts)) {
      await eventually(async () => {
        const text = await this.fact(name).innerText();
        if (typeof expected === "string") assert.equal(text, expected, `${name} is ${text}`);
        else assert.match(text, expected);
      });
    }
  }

  async says(text: string | RegExp): Promise<void> {
    await this.page.getByText(text).first().waitFor();
  }

  /** Where a cell's centre is on the page, while the whole map is in sight. */
  async pixelOf(map: Size, { x, y }: Point): Promise<Point> {
    const box = await this.canvas.boundingBox();
    assert(box);
    const scale = Math.min(48, (box.width - 40) / map.width, (box.height - 40) / map.height);
    return {
      x: box.x + box.width / 2 + (x + 0.5 - map.width / 2) * scale,
      y: box.y + box.height / 2 + (y + 0.5 - map.height / 2) * scale,
    };
  }

  /** Presses on the first cell and goes through the rest, without letting go. */
  async hold(map: Size, first: Point, ...rest: Point[]): Promise<void> {
    for (const cell of [first, ...rest]) {
      const { x, y } = await this.pixelOf(map, cell);
      await this.page.mouse.move(x, y);
      if (cell === first) await this.page.mouse.down();
    }
  }

  async drag(map: Size, first: Point, ...rest: Point[]): Promise<void> {
    await this.hold(map, first, ...rest);
    await this.page.mouse.up();
  }

  /** Waits until a cell has a colour: at its centre, or `aside` of a cell from there. */
  async showsCell(map: Size, cell: Point, colour: string, aside = 0): Promise<void> {
    await eventually(async () => {
      const place = await this.pixelOf(map, { x: cell.x + aside, y: cell.y + aside });
      const seen = await this.canvas.evaluate((canvas: HTMLCanvasElement, { x, y }) => {
        const { left, top } = canvas.getBoundingClientRect();
        return [...(canvas.getContext("2d")?.getImageData(x - left, y - top, 1, 1).data ?? [])];
      }, place);
      const near = channels(colour).every(
        (value, i) => Math.abs(value - seen[i]) <= COLOUR_TOLERANCE,
      );
      assert(near, `${cell.x},${cell.y} is ${seen}, not ${channels(colour)}`);
    });
  }

  /** Waits until a canvas has at least 20 pixels of exactly each colour. */
  async showsColours(colours: string[], canvas = this.canvas): Promise<void> {
    await eventually(async () => {
      const counts = await canvas.evaluate(
        (element: HTMLCanvasElement, wanted) => {
          const image = element.getContext("2d")?.getImageData(0, 0, element.width, element.height);
          const pixels = new Uint32Array(image?.data.buffer ?? new ArrayBuffer(0));
          return wanted.map((word) => pixels.reduce((sum, each) => sum + Number(each === word), 0));
        },
        colours.map((colour) => pixel(colour)),
      );
      assert(Math.min(...counts) >= 20, `${colours} fill ${counts} pixels`);
    });
  }
}
