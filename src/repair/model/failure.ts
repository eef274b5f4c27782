import { APICallError, NoObjectGeneratedError, RetryError, TypeValidationError } from "ai";
import { ZodError } from "zod";
import { CutoverError, messageOf } from "../../model/errors.ts";
import { plural } from "../../model/words.ts";
import type { Endpoint } from "./endpoint.ts";
import { removeSecrets } from "./secrets.ts";

const LONGEST_REASON = 400;

interface Attempts {
  statuses: readonly number[];
  timedOut: boolean;
}

type Reason = [reason: string, mend?: string];

function misfit({ cause, finishReason }: NoObjectGeneratedError): Reason {
  if (finishReason && finishReason !== "stop") return [`its answer ended early (${finishReason})`];
  const issue = TypeValidationError.isInstance(cause) && cause.cause instanceof ZodError && cause.cause.issues[0];
  return [
    issue
      ? `its answer has the wrong shape at ${["$", ...issue.path].join(".")}: ${issue.message}`
      : "its answer is not JSON",
    "Try again, or name a model that supports structured output.",
  ];
}

function refusal({ statusCode, message }: APICallError, { keyName }: Endpoint, { statuses }: Attempts): Reason {
  if (statusCode === undefined) return [message, "Check that the endpoint is up, and --model-url."];
  if (statusCode < 300) return ["its answer is not of this provider's API", "Check the provider, and --model-url."];
  if (statusCode < 400) return [`HTTP ${statusCode}, a redirect, which is not followed`, "Give the final URL."];
  const reason = `HTTP ${statusCode}${statuses.length > 1 ? ` after ${plural(statuses.length, "request")}` : ""}: ${message}`;
  if (statusCode === 401 || statusCode === 403) return [reason, `Check the key in ${keyName}.`];
  return statusCode === 404 ? [reason, "Check the model's name, and --model-url."] : [reason];
}

function reasonFor(error: unknown, endpoint: Endpoint, attempts: Attempts): Reason {
  if (attempts.timedOut) {
    const last = attempts.statuses.findLast((status) => status >= 400);
    const limit = `no answer within ${endpoint.timeoutMs / 1000} s`;
    return [last ? `${limit}; its last error was HTTP ${last}` : limit, "--model-timeout gives it longer."];
  }
  if (RetryError.isInstance(error)) return reasonFor(error.lastError, endpoint, attempts);
  if (APICallError.isInstance(error)) return refusal(error, endpoint, attempts);
  return NoObjectGeneratedError.isInstance(error) ? misfit(error) : [messageOf(error)];
}

/** The SDK's error holds the whole request, and providers quote the key back, so none of it is passed on as it is. */
export function explainFailure(
  error: unknown,
  endpoint: Endpoint,
  attempts: Attempts,
  secrets: NodeJS.ProcessEnv,
): CutoverError {
  const [reason, mend] = reasonFor(error, endpoint, attempts);
  const safe = removeSecrets(reason, secrets).replace(/\S*\*{3}\S*/g, "***");
  const message = `the model ${endpoint.name} at ${endpoint.url} failed: ${safe.slice(0, LONGEST_REASON)}`;
  return new CutoverError("target", message, { mend });
}
