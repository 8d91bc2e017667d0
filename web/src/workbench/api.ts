// The server's JSON API, as docs/openapi.yaml describes it. A cookie carries the token.
import type { Failure } from "@api";
import { type Params, queryOf } from "../browser/address";
import { language } from "../text/language";
import { text } from "../text/messages";

export class ApiError extends Error {
  constructor(
    message: string,
    /** What to do next. */
    readonly fix: string,
    /** 0 if the server did not answer. */
    readonly status: number,
  ) {
    super(message);
  }
}

/** Each part of `path` is escaped, so that an id may hold any character. The answer is in the page's language. */
export function apiUrl(path: (string | number)[], params: Params = {}): string {
  return `/api/${path.map(encodeURIComponent).join("/")}?${queryOf({ ...params, lang: language })}`;
}

async function answerTo(url: string, init: RequestInit = {}): Promise<Response> {
  const response = await fetch(url, init).catch(() => {
    throw new ApiError(text.server.gone, text.server.goneFix, 0);
  });
  if (response.ok) return response;
  if (response.status === 401) throw new ApiError(text.server.noToken, text.server.noTokenFix, 401);
  const { error, fix } = (await response.json().catch(() => ({}))) as Partial<Failure>;
  throw new ApiError(error ?? text.failed, fix ?? "", response.status);
}

async function request<Answer>(url: string, init: RequestInit): Promise<Answer> {
  return (await (await answerTo(url, init)).json()) as Answer;
}

/** Saves the answer under the name that the server gives it. */
export async function download(url: string): Promise<void> {
  const response = await answerTo(url);
  const anchor = document.createElement("a");
  anchor.download = decodeURIComponent(response.headers.get("Content-Disposition")?.split("''")[1] ?? "");
  anchor.href = URL.createObjectURL(await response.blob());
  anchor.click();
  setTimeout(() => URL.revokeObjectURL(anchor.href), 60_000);
}

export const get = <Answer>(url: string, signal?: AbortSignal): Promise<Answer> => request(url, { signal });

/** A file goes as it is, anything else as JSON. */
export function send<Answer>(
  method: "POST" | "PATCH" | "DELETE",
  url: string,
  body: object = {},
  signal?: AbortSignal,
): Promise<Answer> {
  const file = body instanceof Blob;
  const headers = { "Content-Type": file ? "application/octet-stream" : "application/json" };
  return request(url, { method, headers, signal, body: file ? body : JSON.stringify(body) });
}

/** For a slow request, so that another can stop it. */
export const newJob = (): string => crypto.randomUUID();
export const stopJob = (job: string): Promise<unknown> => send("POST", apiUrl(["jobs", job, "stop"]));
