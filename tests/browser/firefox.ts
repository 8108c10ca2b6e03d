// An installed Firefox is driven through WebDriver BiDi. Without one, the tests use Playwright's own build.
// oxlint-disable no-underscore-dangle -- The names are Playwright's.
const executablePath = process.env.TABLEREAD_FIREFOX;

// The driver's clicks do not reach a frame that has a process of its own.
const launchOptions = { executablePath, firefoxUserPrefs: { "fission.webContentIsolationStrategy": 0 } };

export const firefox = { browserName: "firefox", ...(executablePath && { channel: "moz-firefox", launchOptions }) } as const;

/** Playwright expects a newer BiDi than Firefox ESR speaks. It has no options for that, so this reaches into it. */
export function adapt(browser) {
  const { _browserSession: session, _connection: connection } = browser._connection.toImpl(browser);
  const [send, receive] = [session.send.bind(session), connection._transport.onmessage];
  session.send = async (command, ...rest) => command === "emulation.setMediaFeaturesOverride" || send(command, ...rest);
  // oxlint-disable-next-line unicorn/prefer-add-event-listener -- A transport has only this.
  connection._transport.onmessage = (message) => {
    // Playwright passes over a download that has no id. The address of a blob serves as one.
    if (message.method?.startsWith("browsingContext.download")) message.params.download ??= message.params.url;
    receive(message);
  };
}
