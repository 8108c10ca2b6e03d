// The one place that talks to a model's endpoint. A worker has a policy of its own, so the page's can stay strict.
//
// It makes one request. Ending the worker cancels that.

export interface Order {
  url: string;
  key: string;
  body: string;
  seconds: number;
}

/** `Outcome` in `crates/model` explains these. */
export type Outcome =
  | { kind: "answered"; status: number; body: string; wait: number | null }
  | { kind: "late"; seconds: number }
  | { kind: "unreachable"; origin: string }
  | { kind: "oversized"; megabytes: number }
  | { kind: "forbidden" | "insecure" | "redirected" };

const MEGABYTES = 4;

/** A shorter key is a placeholder such as `ollama`, and may be an ordinary word of an answer. */
const SHORTEST_SECRET = 8;

/** The browser tells of a violation just after the request has failed. This is how long to wait, in milliseconds. */
const MOMENT = 100;

const violation = new Promise<boolean>((resolve): void => addEventListener("securitypolicyviolation", (): void => resolve(true)));

async function post({ url, key, body, seconds }: Order): Promise<Outcome> {
  const signal: AbortSignal = AbortSignal.timeout(seconds * 1000);
  const headers: Record<string, string> = { "content-type": "application/json", ...(key && { authorization: `Bearer ${key}` }) };
  try {
    const response: Response = await fetch(url, { method: "POST", headers, body, signal, redirect: "manual", credentials: "omit", referrerPolicy: "no-referrer", cache: "no-store" });
    if (response.type === "opaqueredirect") return { kind: "redirected" };
    const text: string | undefined = await read(response);
    if (text === undefined) return { kind: "oversized", megabytes: MEGABYTES };
    const isHidden: boolean = key.length >= (response.ok ? SHORTEST_SECRET : 1);
    const wait: RegExpMatchArray | null | undefined = response.headers.get("retry-after")?.match(/^\d{1,6}$/);
    return { kind: "answered", status: response.status, body: isHidden ? without(key, text) : text, wait: wait ? Number(wait[0]) : null };
  } catch {
    if (signal.aborted) return { kind: "late", seconds };
    if (await Promise.race([violation, new Promise((resolve): number => setTimeout(resolve, MOMENT))])) return { kind: "forbidden" };
    const isMixed: boolean = location.protocol === "https:" && /^http:\/\/(?!(localhost|127\.[\d.]+|\[::1\])[:/])/.test(url);
    return isMixed ? { kind: "insecure" } : { kind: "unreachable", origin: location.origin };
  }
}

async function read({ body }: Response): Promise<string | undefined> {
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  let text = "";
  for (let part = await reader?.read(); part?.value !== undefined; part = await reader?.read()) {
    text += part.value;
    if (text.length > MEGABYTES * 1e6) return undefined;
  }
  return text;
}

/** Matches a letter also where JSON has escaped it, once or twice over. */
function spellings(letter: string): string {
  const code: string = letter.charCodeAt(0).toString(16);
  return `(?:\\\\{0,3}\\x${code}|\\\\{1,2}u00${code})`;
}

const without = (key: string, text: string): string => text.replace(new RegExp([...key].map(spellings).join(""), "gi"), "[key]");

addEventListener("message", async ({ data }: MessageEvent<Order>): Promise<void> => postMessage(await post(data)));
