// Files on their way in and out. Rust decides what they mean.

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

export function watchFiles(limit: number, receive: Receiver): void {
  document.head.append(picker);
  picker.addEventListener("change", (): void => {
    void deliver([...(picker.files ?? [])], limit, receive);
    picker.value = "";
  });
  const drag = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    // Caught on the way down, or the editor would paste the file into the script.
    event.preventDefault();
    event.stopPropagation();
    document.body.classList.toggle("dropping", event.type === "dragover");
    if (event.type === "drop") void deliver([...event.dataTransfer.files], limit, receive);
  };
  for (const type of ["dragover", "dragleave", "drop"] as const) addEventListener(type, drag, true);
}

export function pickFiles(): void {
  picker.click();
}

export function download(name: string, text: string): void {
  // With no type, some browsers add `.txt` to the name.
  const href: string = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout((): void => URL.revokeObjectURL(href), GRACE);
}
