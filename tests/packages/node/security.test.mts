// Tokens and TLS, against servers that ask for them. The certificates are in the current folder.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { type TestContext, test } from "node:test";
import { inspect } from "node:util";

import type { ClientOptions } from "keiro-client";

import { Server } from "./server.mjs";

const [ca, cert, key] = ["ca.pem", "client.pem", "client.key"].map((name) => readFileSync(name));
const TLS_FLAGS = ["--tls-cert", "server.pem", "--tls-key", "server.key"];
const [WRITER, READER] = ["writer-0123456789abcdef", "reader-0123456789abcdef"];

const serve = (context: TestContext, ...flags: string[]) =>
  Server.serve(context, "--store", "memory", ...flags);

const assertRefused = (server: Server, why: RegExp, options?: ClientOptions) =>
  assert.rejects(server.connect(options).createMap("yard", [".."]), why);

test("sends its token on calls and streams", async (context) => {
  writeFileSync("tokens", `${WRITER}\n${READER} read-only\n`);
  const server = await serve(context, "--token-file", "tokens");
  await server.connect({ token: WRITER }).createMap("yard", [".."]);
  const reader = server.connect({ token: READER });
  const watch = (await reader.openGroup("yard")).watch();
  assert.equal((await watch.next()).done, false);
  await watch.return();
  assert.equal((await reader.streamPaths("yard", []).next()).done, true);
  assert.ok(!inspect(reader, { depth: 3 }).includes(READER));
  await assertRefused(server, /PERMISSION_DENIED/, { token: READER });
  await assertRefused(server, /UNAUTHENTICATED: .* needs a token/);
  await assertRefused(server, /UNAUTHENTICATED: .* does not accept the token/, { token: "stale" });
  assert.throws(() => server.connect({ token: `${WRITER}\n` }), /printable/);
});

test("checks the server's certificate", async (context) => {
  const server = await serve(context, ...TLS_FLAGS);
  for (const name of [undefined, "keiro.test"]) {
    assert.deepEqual(await server.connect({ tls: { ca, name } }).listMaps(), []);
  }
  await assertRefused(server, /is for another name/, { tls: { ca, name: "other.test" } });
  await assertRefused(server, /unknown authority/, { tls: {} });
  await assertRefused(server, /connect with TLS/);
});

test("shows its own certificate", async (context) => {
  const server = await serve(context, ...TLS_FLAGS, "--tls-client-ca", "ca.pem");
  assert.deepEqual(await server.connect({ tls: { ca, cert, key } }).listMaps(), []);
  await assertRefused(server, /may want a client certificate/, { tls: { ca } });
  assert.throws(() => server.connect({ tls: { ca, cert: ca, key } }), /cannot use the TLS files/);
  assert.throws(() => server.connect({ tls: { ca, cert } }), /together/);
});
