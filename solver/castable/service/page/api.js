// Requests to the service that served this page.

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
  if (reply.error) throw new Error(reply.error);
  return reply;
}

/** A series of questions in which only the newest one's outcome is ever delivered. */
export class Newest {
  #controller = new AbortController();

  cancel() {
    this.#controller.abort();
  }

  /** Runs `work(signal)`, then gives `deliver` its result, or `{error}`. */
  async run(work, deliver) {
    this.cancel();
    const { signal } = (this.#controller = new AbortController());
    const outcome = await work(signal).catch((error) => ({ error: error.message }));
    if (!signal.aborted) deliver(outcome);
  }
}
