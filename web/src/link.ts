// A puzzle inside an address: its JSON, deflated, in base64url. It stands after the "#", so no
// server sees it.
import type { Pairs } from "./engine";
import { newWork, type Work } from "./work";

const MOST_BYTES = 32 << 20;

export async function packed({ name, text, settings, problem, companions }: Work): Promise<string> {
  const json = new Blob([JSON.stringify({ name, text, settings, problem, companions })]);
  const deflated = await new Response(
    json.stream().pipeThrough(new CompressionStream("deflate")),
  ).arrayBuffer();
  const binary = Array.from(new Uint8Array(deflated), (byte) => String.fromCharCode(byte)).join("");
  return btoa(binary).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

function isPairs(value: unknown): value is Pairs {
  const isPair = (pair: unknown): boolean =>
    Array.isArray(pair) && pair.length === 2 && pair.every((part) => typeof part === "string");
  return Array.isArray(value) && value.every(isPair);
}

async function inflated(data: string): Promise<unknown> {
  const bytes = Uint8Array.from(atob(data.replaceAll("-", "+").replaceAll("_", "/")), (byte) =>
    byte.charCodeAt(0),
  );
  let size = 0;
  const bounded = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, to): void {
      size += chunk.length;
      if (size > MOST_BYTES) throw new RangeError();
      to.enqueue(chunk);
    },
  });
  return new Response(
    new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(bounded),
  ).json();
}

export async function unpacked(data: string): Promise<Work> {
  const json = await inflated(data).catch(() => null);
  const {
    name,
    text,
    settings = [],
    problem = "",
    companions = [],
  } = (json ?? {}) as Record<string, unknown>;
  const hasTexts =
    typeof name === "string" && typeof text === "string" && typeof problem === "string";
  if (!hasTexts || !isPairs(settings) || !isPairs(companions)) {
    throw new Error(
      "This link is cut short, damaged or too large. Ask for it again, or for the file.",
    );
  }
  return { ...newWork(name, text), settings, problem, companions };
}
