// Reads what is wanted of a folder that was picked or dropped.

/** Each file's path and bytes. Only the worker looks inside. */
export type Folder = [path: string, bytes: Uint8Array][];

export type Found = [path: string, file: File];

/** They hold no metadata, and can hold a great many files. */
const SKIPPED = /^(\.|node_modules$)/;

export async function filesIn(entry: FileSystemEntry, isWanted: (path: string) => boolean): Promise<Found[]> {
  const path: string = entry.fullPath.slice(1);
  if (entry.isFile) return isWanted(path) ? [[path, await new Promise<File>((entry as FileSystemFileEntry).file.bind(entry))]] : [];
  const [reader, found] = [(entry as FileSystemDirectoryEntry).createReader(), [] as Found[][]];
  // A reader gives a folder's entries a hundred at a time.
  for (let batch: FileSystemEntry[]; (batch = await new Promise<FileSystemEntry[]>(reader.readEntries.bind(reader))).length > 0; ) {
    for (const inner of batch) if (!SKIPPED.test(inner.name)) found.push(await filesIn(inner, isWanted));
  }
  return found.flat();
}

/** Stops one byte past the limit, which is enough to have the folder refused. */
export async function read(found: Found[], limit: number): Promise<Folder> {
  const folder: Folder = [];
  let room: number = limit + 1;
  for (const [path, file] of found) {
    if (room === 0) break;
    const bytes = new Uint8Array(await file.slice(0, room).arrayBuffer());
    folder.push([path, bytes]);
    room -= bytes.length;
  }
  return folder;
}
