import init from "./app.js";
import { cached } from "./browser/assets";
import { watchTraps } from "./browser/rescue";

const isEmbed: boolean = document.documentElement.hasAttribute("data-embed");

watchTraps();
try {
  // The playground takes the copy that it has preloaded, and embeds share one.
  await init(isEmbed ? { module_or_path: cached("app_bg.wasm") } : undefined);
} catch (error: unknown) {
  const status: HTMLElement | null = document.getElementById("loading");
  if (status) status.textContent = `Tableread could not start: ${String(error)}`;
  throw error;
}

// Only now, so that it takes nothing from the first load. Where it is not allowed, the page still works online.
if (!isEmbed && parent === window) navigator.serviceWorker?.register("./offline.js").catch((): void => {});
