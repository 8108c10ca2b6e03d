// The command, from start to exit.
import { spawnSync } from "node:child_process";
import { race, rounded, SHAPES } from "./inputs";

export function measureCommand() {
  console.log("\nCommand: milliseconds, by the size of the script");
  const table = {};
  for (const bytes of [7_000, 150_000, 1_500_000]) {
    const input = SHAPES.subagents(bytes);
    for (const command of ["check -", "compile -", "fix -", "fmt -", "run - --say Hello"]) {
      const run = () => {
        const { status } = spawnSync("target/release/tableread", command.split(" "), { input, stdio: ["pipe", "ignore", "inherit"] });
        if (status !== 0) throw new Error(`tableread ${command} failed`);
      };
      table[command] = { ...table[command], [`${bytes / 1000} kB`]: rounded(race(5, run)[0]) };
    }
  }
  console.table(table);
}
