// The user's connections. They live here and not in the page's Rust, so that no link, draft or report can hold one.

export interface Connection {
  name: string;
  address: string;
  model: string;
  seconds: number;
  key: string;
  keepsKey: boolean;
}

const PREFIX = "tableread:connection:";
const IN_USE = "tableread:model";

/** Read once, so that another tab cannot change where this one sends things. */
let state: { all: Connection[]; inUse: Connection | undefined } | undefined;

function load(): NonNullable<typeof state> {
  try {
    const names: string[] = Object.keys(localStorage).filter((name: string): boolean => name.startsWith(PREFIX));
    const all: Connection[] = names.toSorted().map((name: string): Connection => JSON.parse(localStorage[name]));
    return { all, inUse: all.find(({ name }: Connection): boolean => name === localStorage[IN_USE]) };
  } catch {
    return { all: [], inUse: undefined };
  }
}

/** Where the browser allows no storage, a connection lasts as long as the page. */
function store(name: string, value: string | undefined): void {
  try {
    if (value === undefined) localStorage.removeItem(name);
    else localStorage.setItem(name, value);
  } catch {}
}

const current = (): NonNullable<typeof state> => (state ??= load());

export const connections = (): Connection[] => current().all;

export const connectionInUse = (): Connection | undefined => current().inUse;

export function useConnection(connection: Connection | undefined): void {
  current().inUse = connection;
  store(IN_USE, connection?.name);
}

export function forgetConnection(connection: Connection): void {
  current().all = connections().filter((other: Connection): boolean => other !== connection);
  store(PREFIX + connection.name, undefined);
  if (connectionInUse() === connection) useConnection(undefined);
}

/** Takes the place of `old`. If a field is wrong, the browser says why, and nothing is saved. */
export function saveConnection(form: HTMLFormElement, old: Connection | undefined): boolean {
  const field = (name: string): HTMLInputElement => form.elements.namedItem(name) as HTMLInputElement;
  const [name = "", address = "", model = "", typedKey = ""] = ["name", "address", "model", "key"].map((which: string): string => field(which).value.trim());
  const isTaken: boolean = connections().some((other: Connection): boolean => other !== old && other.name.toLowerCase() === (name || model).toLowerCase());
  field("name").setCustomValidity(isTaken ? "Another connection has this name." : "");
  field("address").setCustomValidity(addressFault(address));
  field("model").setCustomValidity(model ? "" : "Give the model's name, as the endpoint knows it.");
  field("key").setCustomValidity(/^[ -~]*$/.test(typedKey) ? "" : "A key has only plain letters, digits and punctuation.");
  form.addEventListener("input", (): void => form.querySelectorAll("input").forEach((input: HTMLInputElement): void => input.setCustomValidity("")), { once: true });
  if (!form.reportValidity()) return false;

  // A key never follows its connection to another server.
  const key: string = typedKey || (old && new URL(old.address).origin === new URL(address).origin ? old.key : "");
  const connection: Connection = { name: name || model, address, model, seconds: field("seconds").valueAsNumber, key, keepsKey: field("keepsKey").checked };
  const isUsed: boolean = old ? connectionInUse() === old : !connectionInUse();
  if (old) forgetConnection(old);
  current().all = [...connections(), connection].toSorted((one: Connection, other: Connection): number => (one.name < other.name ? -1 : 1));
  store(PREFIX + connection.name, JSON.stringify({ ...connection, key: connection.keepsKey ? key : "" }));
  if (isUsed) useConnection(connection);
  return true;
}

function addressFault(address: string): string {
  const url: URL | null = /^https?:\/\//i.test(address) ? URL.parse(address) : null;
  if (!url) return "Write an address that starts with http:// or https://, such as http://localhost:11434/v1.";
  return url.username || url.password ? "An address cannot hold a password. Put the key in its own field." : "";
}

/** An address may be the whole path, the base of the API, or just the server. */
export function endpoint({ address }: Connection): string {
  const url = new URL(address);
  url.pathname = `${url.pathname.replace(/(\/chat\/completions)?\/*$/, "") || "/v1"}/chat/completions`;
  return url.href;
}
