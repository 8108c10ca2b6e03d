// Files on their way in and out. Rust decides what they mean.
import { filesIn, type Folder, type Found, read } from "./folders";

/** Without bytes, the file could not be read. */
export type Receiver = (name: string, bytes?: Uint8Array) => void;

/** How long the browser gets to start reading a download, in milliseconds. */
const GRACE = 60_000;

const picker: HTMLInputElement = Object.assign(document.createElement("input"), { type: "file", multiple: true, hidden: true });

const isData = ({ name }: File): number => Number(/\.(json|ya?ml|xml)$/i.test(name));

/** A script comes before the scenarios that go with it. One byte past the limit is enough to have a file refused. */
export async function deliver(files: File[], limit: number, receive: Receiver): Promise<void> {
  for (const file of files.toSorted((a: File, b: File): number => isData(a) - isData(b))) {
    const bytes: ArrayBuffer | undefined = await file.slice(0, limit + 1).arrayBuffer().catch((): undefined => undefined);
    receive(file.name, bytes && new Uint8Array(bytes));
  }
}

export function watchFiles(limit: number, receive: Receiver, zipLimit: number, isWanted: (path: string) => boolean, receiveFolder: (folder: Folder) => void): void {
  const openFolder = (name: string, found: Promise<Found[]> | Found[], room: number): Promise<void> =>
    Promise.resolve(found).then((files: Found[]): Promise<Folder> => read(files, room)).then(receiveFolder, (): void => receive(name));
  const open = (files: File[]): Promise<void> => {
    const zip: File | undefined = files.find(({ name }: File): boolean => /\.zip$/i.test(name));
    return zip ? openFolder(zip.name, [[zip.name, zip]], zipLimit) : deliver(files, limit, receive);
  };
  document.head.append(picker);
  picker.addEventListener("change", (): void => {
    const files: File[] = [...(picker.files ?? [])];
    const wanted = files.map((file: File): Found => [file.webkitRelativePath, file]).filter(([path]: Found): boolean => isWanted(path));
    void (picker.webkitdirectory ? openFolder("The folder", wanted, limit) : open(files));
    picker.value = "";
  });
  const drag = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    // Caught on the way down, or the editor would paste the file into the script.
    event.preventDefault();
    event.stopPropagation();
    document.body.classList.toggle("dropping", event.type === "dragover");
    if (event.type !== "drop") return;
    const entries = [...event.dataTransfer.items].flatMap((item: DataTransferItem): FileSystemEntry[] | FileSystemEntry => item.webkitGetAsEntry() ?? []);
    const folder: FileSystemEntry | undefined = entries.find(({ isDirectory }: FileSystemEntry): boolean => isDirectory);
    const found = (): Promise<Found[]> => Promise.all(entries.map((entry: FileSystemEntry): Promise<Found[]> => filesIn(entry, isWanted))).then((lists: Found[][]): Found[] => lists.flat());
    void (folder ? openFolder(folder.name, found(), limit) : open([...event.dataTransfer.files]));
  };
  for (const type of ["dragover", "dragleave", "drop"] as const) addEventListener(type, drag, true);
}

export function pickFiles(isFolder: boolean): void {
  picker.webkitdirectory = isFolder;
  picker.click();
}

export function download(name: string, contents: string | Uint8Array<ArrayBuffer>): void {
  // With no type, some browsers add `.txt` to the name.
  const href: string = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout((): void => URL.revokeObjectURL(href), GRACE);
}
