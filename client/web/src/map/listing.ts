import { call } from "../api/calls";
import type { Reply } from "../api/types";

type Listing = "MapService/ListLinks" | "MapService/ListObstacles";

/** Every page of a map's links or obstacles, all of one version. */
export async function pagesOf<Method extends Listing>(
  method: Method,
  name: string,
  signal?: AbortSignal,
): Promise<Reply<Method>[]> {
  const pages: Reply<Listing>[] = [];
  do {
    const { version, nextPage: page } = pages.at(-1) ?? {};
    pages.push(await call<Listing>(method, { name, version, page }, signal));
  } while (pages.at(-1)?.nextPage);
  return pages as Reply<Method>[];
}
