// A task cannot wait for Python. It notes the jobs that it lacks, and the page has it start again with their results.

let [known, lacking] = [new Map<string, string>(), new Set<string>()];

/** The engines call this. */
export function recallPython(job: string): string | undefined {
  if (!known.has(job)) lacking.add(job);
  return known.get(job);
}

/** Returns the set that the next task fills. */
export function providePython(results: Map<string, string>): Set<string> {
  [known, lacking] = [results, new Set()];
  return lacking;
}
