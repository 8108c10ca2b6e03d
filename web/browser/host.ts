// An embed's side of the talk with `web/embed/element.ts`.
import { deliver, type Receiver } from "./files";

/** Says that the engine is here, and waits for the element's files. A plain iframe has none. */
export async function askHost(limit: number, receive: Receiver): Promise<void> {
  if (window.name !== "table-read" || parent === window) return;
  const { port1, port2 } = new MessageChannel();
  parent.postMessage("table-read", "*", [port2]);
  const { data } = await new Promise<MessageEvent<File[]>>((resolve): void => {
    port1.addEventListener("message", resolve);
    port1.start();
  });
  await deliver(data, limit, receive);
}
