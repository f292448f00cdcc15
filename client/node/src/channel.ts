/**
 * The way to one server, and what a failure on it means. gRPC tells the causes of a broken
 * connection apart only in its messages, so they are read here and nowhere else.
 */
import * as grpc from "@grpc/grpc-js";
import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";

import { KeiroError } from "./errors";
import { routing } from "./requests";

/** Certificates and keys are the contents of PEM files, not their paths. */
export interface Tls {
  /** The authorities to trust, in place of the system's. */
  ca?: string | Uint8Array;
  /** With `key`, for a server that asks its clients for a certificate. */
  cert?: string | Uint8Array;
  key?: string | Uint8Array;
  /** The name on the server's certificate, if not the address's host. */
  name?: string;
}

const OPTIONS: grpc.ChannelOptions = {
  "grpc.max_receive_message_length": 128 << 20,
  // By default the server must stop and wait after every 64 KiB of a reply.
  "grpc-node.flow_control_window": 16 << 20,
  // By default gRPC takes up to two minutes to notice that a server is back, and half a minute to
  // notice that its name has moved.
  "grpc.initial_reconnect_backoff_ms": 100,
  "grpc.max_reconnect_backoff_ms": 1000,
  "grpc.dns_min_time_between_resolutions_ms": 1000,
  // By default it waits for ever on a server that has vanished. One allows a ping every 10 s.
  "grpc.keepalive_time_ms": 15_000,
  "grpc.keepalive_timeout_ms": 10_000,
  // By default it sends even loopback calls to the proxy in $http_proxy.
  "grpc.enable_http_proxy": 0,
  // By default all of a program's channels to one address share a connection.
  "grpc.use_local_subchannel_pool": 1,
};

const UNSENT = /No connection established|Name resolution failed/;
const HUNG_UP = /ECONNRESET|EPIPE|alert|disconnected|Failed to connect|Protocol error/;
// A proxy whose server died resets the stream, or ends it with no status.
const CUT_OFF = /RST_STREAM|without gRPC status/;

function credentialsOf(tls: Tls | undefined): grpc.ChannelCredentials {
  if (!tls) return grpc.credentials.createInsecure();
  if (!tls.cert !== !tls.key) {
    throw new TypeError("a client certificate and its key must be given together");
  }
  const [ca, key, cert] = [tls.ca, tls.key, tls.cert].map((pem) => (pem ? Buffer.from(pem) : null));
  try {
    return grpc.credentials.createSsl(ca, key, cert);
  } catch (cause) {
    const advice = "they must be PEM, and the key must be the certificate's own";
    throw new TypeError(`cannot use the TLS files; ${advice}`, { cause });
  }
}

export class Channel {
  readonly grpc: grpc.Client;
  /** Whether anything at the address ever has. */
  answered = false;
  // Hidden at run time too, so that logging a client never prints it.
  readonly #token: string;
  private readonly usesTls: boolean;
  private readonly closing = new AbortController();

  constructor(
    private readonly address: string,
    token: string,
    tls: Tls | undefined,
  ) {
    if (/[^!-~]/.test(token)) {
      throw new TypeError("a token must be printable ASCII, with no spaces");
    }
    this.#token = token;
    this.usesTls = tls !== undefined;
    const name = tls?.name ? { "grpc.ssl_target_name_override": tls.name } : {};
    this.grpc = new grpc.Client(address, credentialsOf(tls), { ...OPTIONS, ...name });
    setMaxListeners(0, this.closing.signal);
  }

  close(): void {
    this.closing.abort();
    this.grpc.close();
  }

  /** The token, and the map's name so that a proxy can route by it. */
  metadata(map: string): grpc.Metadata {
    const metadata = routing(map);
    if (this.#token) metadata.set("authorization", `Bearer ${this.#token}`);
    return metadata;
  }

  /** False, at once, if the channel is closed. */
  wait(millis: number): Promise<boolean> {
    return sleep(millis, true, { signal: this.closing.signal }).catch(() => false);
  }

  late(): KeiroError {
    return this.error("DEADLINE_EXCEEDED", "did not answer in time");
  }

  cutOff(): KeiroError {
    return this.error("UNAVAILABLE", "stopped before it finished the call");
  }

  /** A call that a dying server or proxy cut off is UNAVAILABLE, whatever gRPC made of it. */
  explain(error: unknown): unknown {
    const { code: number, details, metadata } = error as grpc.ServiceError;
    if (!(metadata instanceof grpc.Metadata)) return error;
    const code = grpc.status[number] as KeiroError["code"];
    if (code === "DEADLINE_EXCEEDED") return this.late();
    if (code === "UNAVAILABLE" && UNSENT.test(details)) {
      return new KeiroError(code, this.whyUnsent(details));
    }
    this.answered = true;
    if (code === "CANCELLED" || (/UNKNOWN|INTERNAL/.test(code) && CUT_OFF.test(details))) {
      return this.cutOff();
    }
    if (code === "UNAVAILABLE") return this.error(code, `is unavailable: ${details}`);
    if (code === "UNAUTHENTICATED") {
      const fault = this.#token ? "does not accept the token" : "needs a token, and none was given";
      return this.error(code, fault);
    }
    return new KeiroError(code, details, metadata.getMap());
  }

  private error(code: KeiroError["code"], what: string): KeiroError {
    return new KeiroError(code, `the server at ${this.address} ${what}`);
  }

  private whyUnsent(details: string): string {
    const server = `the server at ${this.address}`;
    if (/wrong version number/.test(details)) {
      return `${server} does not use TLS; connect without it`;
    }
    if (/self.signed|unable to (verify|get)|certificate (has expired|is not yet)/.test(details)) {
      return (
        `the certificate of ${server} is from an unknown authority, or is out of date; ` +
        "give the certificate of the authority that signed it"
      );
    }
    if (/does not match certificate/.test(details)) {
      return `the certificate of ${server} is for another name; give the name that is on it`;
    }
    if (!this.answered && HUNG_UP.test(details)) {
      const advice = this.usesTls
        ? "it may want a client certificate from an authority that it trusts, or may not use TLS"
        : "if it uses TLS, connect with TLS";
      return `${server} closed the connection at once; ${advice}`;
    }
    const advice = "start keiro-server or check the address";
    return `no server answers at ${this.address}; ${advice} (${details})`;
  }
}
