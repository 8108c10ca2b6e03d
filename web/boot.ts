import init from "./app.js";

try {
  await init();
} catch (error: unknown) {
  const status: HTMLElement | null = document.getElementById("loading");
  if (status) status.textContent = `Tableread could not start: ${String(error)}`;
  throw error;
}
