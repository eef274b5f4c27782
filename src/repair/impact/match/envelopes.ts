import { ensure } from "../../../model/maps.ts";
import type { Request } from "../flow/values.ts";
import type { Api } from "./api.ts";
import type { Call } from "./calls.ts";

/** What an unknown client was seen to hand back: the body itself, or a response that holds it. */
type Result = "body" | "envelope";

const clientOf = ({ made }: Request): string => `${made?.call.file} ${(made?.client.holder ?? made?.client)?.name}`;

function resultOf(api: Api, { request, route }: Call): Result | undefined {
  const { shows, unwrapped, reads } = request;
  if (shows === "envelope" || !unwrapped) return shows;
  // Without its operation, nothing says whether the body has a `data` of its own.
  if (!route) return shows ?? (unwrapped === "data" ? undefined : "envelope");
  const isOpenedTwice = reads.some(
    ({ path: [first], unless }) => !unless && typeof first === "object" && first.text === unwrapped,
  );
  return isOpenedTwice || api.schemasAt(route, "response", ["body", unwrapped]).length === 0 ? "envelope" : shows;
}

/**
 * `result.status` of an injected transport may be a field or the HTTP status, and `result.data` a field or the whole
 * body. Keeps such a read only where all that the file does with that client says that it is a field.
 */
export function settleReads(api: Api, calls: Call[]): void {
  const seen = new Map<string, Set<Result | undefined>>();
  for (const call of calls) ensure(seen, clientOf(call.request), () => new Set()).add(resultOf(api, call));
  for (const { request } of calls) {
    const results = seen.get(clientOf(request)) as Set<Result | undefined>;
    const isEnvelope = results.has("envelope");
    request.reads = request.reads.filter(
      ({ unless }) => !unless || (!isEnvelope && (unless === "envelope" || results.has("body"))),
    );
  }
}
