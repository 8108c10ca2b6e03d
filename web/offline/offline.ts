// The service worker. It keeps one whole build, so that the playground opens without a network.
//
// A build's files lie in a folder of their own, which only its page names. So no page can get another build's file.

/** The bundler fills these in: the build's folder, and the integrity of each file in it. */
declare const FOLDER: string;
declare const FILES: Record<string, string>;

interface WorkerEvent extends Event {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

const worker = self as unknown as {
  registration: { scope: string };
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
};

const { scope } = worker.registration;
/** Other copies of the site may share the origin. */
const PREFIX = `tableread ${scope} `;
const CACHE: string = PREFIX + FOLDER;

/** It is larger than all the rest, so it is kept only once a page has used it. */
const PYTHON = `${FOLDER}/python_bg.wasm`;

const checked = (name: string): Request => new Request(name, { integrity: FILES[name] });

/** How long a bad connection may hold up a page that we have, in milliseconds. */
const PATIENCE = 2000;

/** All of it or nothing. A deployment that is half done fails here, and is tried again at the next visit. */
async function install(): Promise<void> {
  const page: Response = await fetch(scope, { cache: "no-cache" });
  if (!page.ok || !(await page.clone().text()).includes(FOLDER)) throw new Error("The page is of another build.");
  const cache: Cache = await caches.open(CACHE);
  await cache.addAll(Object.keys(FILES).filter((name: string): boolean => name !== PYTHON).map(checked));
  await cache.put(scope, page);
  await worker.skipWaiting();
}

async function keepPython(): Promise<void> {
  const cache: Cache = await caches.open(CACHE);
  if (!(await cache.match(PYTHON, { ignoreVary: true }))) await cache.add(checked(PYTHON));
}

/** The build before stays, for tabs that still run it. */
async function activate(): Promise<void> {
  const older: string[] = (await caches.keys()).filter((name: string): boolean => name.startsWith(PREFIX) && name !== CACHE);
  const pages = await Promise.all(older.map((cacheName: string): Promise<Response | undefined> => caches.match(scope, { cacheName })));
  const kept: number = pages.findLastIndex(Boolean);
  await Promise.all(older.filter((_, index: number): boolean => index !== kept).map((name: string): Promise<boolean> => caches.delete(name)));
  await worker.clients.claim();
}

/** The network comes first, so that a reload shows a new deployment at once. */
async function openPage(request: Request): Promise<Response> {
  const fresh: Promise<Response> = fetch(request.url, { cache: "no-cache", redirect: "manual" });
  const usable = fresh.then((response: Response): Response | undefined => (response.status < 400 ? response : undefined), (): undefined => undefined);
  const late = new Promise<undefined>((resolve): number => setTimeout(resolve, PATIENCE));
  return (await Promise.race([usable, late])) ?? (await caches.match(scope, { cacheName: CACHE })) ?? fresh;
}

worker.addEventListener("install", (event: WorkerEvent): void => event.waitUntil(install()));
worker.addEventListener("activate", (event: WorkerEvent): void => event.waitUntil(activate()));
worker.addEventListener("message", (event: WorkerEvent): void => event.waitUntil(keepPython()));
worker.addEventListener("fetch", (event: WorkerEvent): void => {
  const { request } = event;
  const address: string = request.url.replace(/[?#].*/, "");
  if (request.mode === "navigate" && [scope, `${scope}index.html`].includes(address)) {
    event.respondWith(openPage(request));
  } else if (address.startsWith(`${scope}build-`)) {
    event.respondWith(caches.match(address, { ignoreVary: true }).then((kept?: Response): Response | Promise<Response> => kept ?? fetch(request)));
  }
});
