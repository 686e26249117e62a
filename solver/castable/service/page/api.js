// Requests to the service that served this page.

const SETTLING_MS = 200;

export async function ask(op, request, signal) {
  let reply;
  try {
    const response = await fetch(op, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(request),
      signal,
    });
    reply = await response.json();
  } catch {
    throw new Error("The server did not answer. Is castable serve still running?");
  }
  if (reply.error) throw Object.assign(new Error(forPlayer(reply.error)), { kind: reply.kind });
  return reply;
}

/** The place of an error or a warning is a path in data that the player never saw, so only its last key is kept. */
export function forPlayer(message) {
  const [, path, cause] = message.match(/^(?:position|you|opponents?|stack)((?:[.[].*?)?): (.*)$/s) ?? [
    null,
    "",
    message,
  ];
  const key = path.match(/\.([a-z_]+)$/)?.[1].replaceAll("_", " ");
  const text = key ? `${key}: ${cause}` : cause;
  return text.replace(/^[a-z](?=[a-z]*:? )/, (first) => first.toUpperCase());
}

/** A series of questions in which only the newest one's outcome is ever delivered. */
export class Newest {
  #controller = new AbortController();
  #running = 0;

  cancel() {
    this.#controller.abort();
  }

  /** Runs `work(signal)`, then gives `deliver` its result, or `{error}`. */
  async run(work, deliver) {
    this.cancel();
    const { signal } = (this.#controller = new AbortController());
    // While questions come faster than answers, only the one after a pause is sent.
    if (this.#running++) await new Promise((done) => setTimeout(done, SETTLING_MS));
    const outcome = signal.aborted || (await work(signal).catch((error) => ({ error: error.message })));
    this.#running--;
    if (!signal.aborted) deliver(outcome);
  }
}
