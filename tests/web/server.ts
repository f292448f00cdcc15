// A keiro-server of a test's own. $PROGRAM is its path.

import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import type { Reply, Request, UnaryMethod } from "../../client/web/src/api/types";

/** It stores nothing, and keeps its address through a restart. */
export class Server {
  private address = "127.0.0.1:0";
  private child?: ChildProcess;

  constructor(private readonly environment: Record<string, string> = {}) {}

  get url(): string {
    return `http://${this.address}/`;
  }

  async start(): Promise<void> {
    const flags = ["--listen", "127.0.0.1:0", "--http", this.address, "--store", "memory"];
    this.child = spawn(process.env.PROGRAM ?? "", [...flags, "--log-level", "error"], {
      env: this.environment,
      stdio: ["ignore", "pipe", "inherit"],
    });
    const [line] = await once(createInterface(this.child.stdout as Readable), "line");
    this.address = line.split("http=")[1];
  }

  async kill(): Promise<void> {
    if (this.child?.kill("SIGKILL")) await once(this.child, "exit");
  }

  /** As another client would. */
  async call<Method extends UnaryMethod>(
    method: Method,
    request: Request<Method>,
  ): Promise<Reply<Method>> {
    const response = await fetch(`${this.url}keiro.v1.${method}`, {
      method: "POST",
      headers: {
        "Content-Type": "application/json",
        Authorization: `Bearer ${this.environment.KEIRO_TOKEN}`,
      },
      body: JSON.stringify(request),
    });
    if (!response.ok) throw new Error(await response.text());
    return (await response.json()) as Reply<Method>;
  }

  async mapNames(): Promise<string[]> {
    const { maps = [] } = await this.call("MapService/ListMaps", {});
    return maps.map(({ name = "" }) => name);
  }
}
