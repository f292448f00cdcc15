// The token, and whether the server can be reached with it.

import { derived, state, untracked } from "../reactive";

const TOKEN_KEY = "keiro-token";

/** "locked" is for a server that wants another token. Every reply, or lack of one, updates it. */
export const connection = state<"unknown" | "up" | "lost" | "locked">("unknown");
export const online = derived(() => connection() === "up");

/** Known only once the server has refused something for it. */
export const readOnly = state(false);

/** It lasts as long as the tab, and travels only in a header. */
export const token = state(sessionStorage.getItem(TOKEN_KEY) ?? "");

export function useToken(text: string): void {
  sessionStorage.setItem(TOKEN_KEY, text);
  token.set(text);
  readOnly.set(false);
  connection.set("unknown");
}

/** `code` is the Connect protocol's, or "lost" if the server never answered. */
export class ApiError extends Error {
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }

  static of({ code = "unknown", message = "" }: { code?: string; message?: string }): ApiError {
    if (code === "unauthenticated") connection.set("locked");
    if (code === "permission_denied" && message.includes("read-only")) readOnly.set(true);
    return new ApiError(code, message);
  }

  static lost(): ApiError {
    connection.set("lost");
    return new ApiError("lost", "the server cannot be reached");
  }
}

export function hasCode(error: unknown, ...codes: string[]): error is ApiError {
  return error instanceof ApiError && codes.includes(error.code);
}

/** Waits for the network, and takes any failure but an abort for a lost connection. */
export async function received<T>(arrival: Promise<T>): Promise<T> {
  try {
    return await arrival;
  } catch (error) {
    throw error instanceof DOMException && error.name === "AbortError" ? error : ApiError.lost();
  }
}

/** Sends a request with the token, and throws an ApiError unless it succeeds. */
export async function send(path: string, init: RequestInit): Promise<Response> {
  const headers = new Headers(init.headers);
  const secret = untracked(token);
  if (secret) headers.set("Authorization", `Bearer ${secret}`);
  const response = await received(fetch(path, { ...init, headers, cache: "no-store" }));
  // An error that is not JSON is a proxy's, which found no server.
  if (!response.ok) throw ApiError.of(await received(response.json()));
  connection.set("up");
  return response;
}
