// A keiro-server of a test's own. $PROGRAM is its path.
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync } from "node:fs";
import { createInterface } from "node:readline";
import type { TestContext } from "node:test";

import { Client, type ClientOptions } from "keiro-client";

/** Keeps its address and its data folder through restarts. It and its clients end with the test. */
export class Server {
  private address = "127.0.0.1:0";
  private readonly folder = mkdtempSync("data-");
  private readonly clients: Client[] = [];
  private child?: ChildProcess;

  private constructor(private readonly flags: string[]) {}

  static async serve(context: TestContext, ...flags: string[]): Promise<Server> {
    const server = new Server(flags);
    context.after(() => {
      for (const client of server.clients) client.close();
      return server.kill();
    });
    await server.start();
    return server;
  }

  connect(options?: ClientOptions): Client {
    const client = new Client(this.address, options);
    this.clients.push(client);
    return client;
  }

  async start(): Promise<void> {
    const flags = ["--listen", this.address, "--http", "127.0.0.1:0", "--data-dir", this.folder];
    this.child = spawn(process.env.PROGRAM!, [...flags, "--log-level", "error", ...this.flags], {
      env: {},
      stdio: ["ignore", "pipe", "inherit"],
    });
    const [line] = await once(createInterface(this.child.stdout!), "line");
    this.address = /grpc=(\S+)/.exec(line)![1];
  }

  async kill(): Promise<void> {
    if (this.child?.kill("SIGKILL")) await once(this.child, "exit");
  }

  async restart(): Promise<void> {
    await this.kill();
    await this.start();
  }
}
