// The npm package under Node, from string in to results out.
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { quantile, race, realScripts, rounded, SHAPES, time } from "./inputs";

export async function measurePackage(peer) {
  const ours = await import(pathToFileURL(resolve("pkg/tableread.js")).href);
  ours.initSync({ module: readFileSync("pkg/tableread_bg.wasm") });
  const scripts = realScripts();
  throughput(ours, peer, scripts);
  turns(ours, scripts);
  growth(ours);
}

function throughput(ours, peer, scripts) {
  const bytes = Buffer.byteLength(scripts.join(""));
  console.log(`\nPackage: ${scripts.length} scripts, ${bytes} bytes`);
  const row = (...tools) => {
    const [own, official] = race(15, ...tools.filter(Boolean).map((tool) => () => scripts.forEach((script) => tool(script))));
    const against = official ? { "official MB/s": rounded(bytes / official / 1000), times: rounded(official / own) } : {};
    return { "MB/s": rounded(bytes / own / 1000), ...against };
  };
  console.table({ check: row(ours.check, peer?.parse), compile: row(ours.compile, peer?.compileSource) });
}

function turns(ours, scripts) {
  const messages = ["Hello", "I need help with my order 12345", "ana@example.com", "Yes, please", "What else can you do?"];
  const chat = (script) => {
    const conversation = new ours.Conversation(script);
    const spent = time(() => messages.forEach((message) => conversation.say(message)));
    conversation.free();
    return spent / messages.length;
  };
  scripts.forEach(chat);
  const times = scripts.map(chat);
  console.log(`A turn: ${rounded(quantile(times, 0.5))} ms on the median script, ${rounded(quantile(times, 1))} ms on the slowest`);
}

function growth(ours) {
  console.log("\nMilliseconds for each MB, by the size of the script");
  const table = {};
  for (const [shape, make] of Object.entries(SHAPES)) {
    for (const bytes of [250_000, 1_000_000, 4_000_000]) {
      const script = make(bytes);
      const [check, compile] = race(3, () => ours.check(script), () => ours.compile(script)).map((spent) => rounded((spent / bytes) * 1e6));
      table[shape] = { ...table[shape], [`check ${bytes / 1e6}`]: check, [`compile ${bytes / 1e6}`]: compile };
    }
  }
  console.table(table);
}
