// Asks Castable from JavaScript, through `castable serve --stdio`. Needs Node.js 18 and no packages.
//
//   node examples/client.mjs [COMMAND...]      COMMAND starts Castable; by default, `castable`

import { spawn } from "node:child_process";
import { realpathSync } from "node:fs";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

export class Castable {
  #process;
  #waiting = []; // Replies come in the order of the requests, one for each.
  #ended = null;

  constructor([program, ...words] = ["castable"]) {
    this.#process = spawn(program, [...words, "serve", "--stdio"], { stdio: ["pipe", "pipe", "inherit"] });
    this.#process.on("error", (error) => this.#end(error));
    this.#process.on("close", (status) => this.#end(new Error(`castable ended with status ${status}`)));
    this.#process.stdin.on("error", () => {}); // "close" reports it.
    createInterface({ input: this.#process.stdout }).on("line", (line) => {
      const reply = JSON.parse(line);
      const { resolve, reject } = this.#waiting.shift();
      if (reply.error) reject(new Error(reply.error));
      else resolve(reply);
    });
  }

  /** op is legal, why, pay, plan, apply or verify. Several questions may be open at once. */
  ask(op, request) {
    return new Promise((resolve, reject) => {
      if (this.#ended) return reject(this.#ended);
      const line = JSON.stringify({ op, ...request });
      this.#waiting.push({ resolve, reject });
      this.#process.stdin.write(`${line}\n`);
    });
  }

  close() {
    this.#process.stdin.end();
  }

  #end(error) {
    this.#ended ??= error;
    for (const { reject } of this.#waiting.splice(0)) reject(this.#ended);
  }
}

async function demonstrate(castable) {
  const position = {
    you: { battlefield: ["5 Swamp"], hand: ["Opt"], graveyard: ["Underworld Charger", "3 Duress"] },
  };
  const [legal, why] = await Promise.all([
    castable.ask("legal", { position }),
    castable.ask("why", { position, card: "Opt" }),
  ]);
  for (const { card, via, total_cost, payment } of legal.plays) {
    console.log(`${card} via ${via} for ${total_cost}, exiling ${payment.exiled.join(", ")}`);
  }
  for (const { code, message } of why.plays[0].reasons) console.log(`Not Opt (${code}): ${message}`);
  await castable.ask("why", { position, card: "Uro" }).catch((error) => console.log(`Refused: ${error.message}`));
}

if (process.argv[1] && realpathSync(process.argv[1]) === fileURLToPath(import.meta.url)) {
  const command = process.argv.slice(2);
  const castable = new Castable(command.length ? command : undefined);
  try {
    await demonstrate(castable);
  } catch (error) {
    console.error(error.message);
    process.exitCode = 1;
  } finally {
    castable.close();
  }
}
