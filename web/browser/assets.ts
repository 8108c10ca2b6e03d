// The files of this very build. They lie in a folder that is named after their contents.

export const NOT_LOADED = "Part of Tableread did not load. Check your connection, then try again, or reload the page.";

export const assetAddress = (name: string): string => new URL(name, import.meta.url).href;

/** Such a file never changes, so any copy that the browser has will do. */
export const cached = (name: string): Promise<Response> => fetch(assetAddress(name), { cache: "force-cache" });

/** Rejects with a message for the user. */
export async function fetchAsset(name: string): Promise<string> {
  const response: Response | undefined = await fetch(assetAddress(name)).catch((): undefined => undefined);
  const text: string | undefined = response?.ok ? await response.text().catch((): undefined => undefined) : undefined;
  return text ?? Promise.reject(NOT_LOADED);
}
