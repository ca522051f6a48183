// Drives Chromium, whose path is the argument, for web_test.py. Each line of input is a JSON list of a command and its
// arguments, and each line of output its {value} or {error}.
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

const browser = await chromium.launch({
  executablePath: process.argv[2],
  args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic", "--no-proxy-server",
         "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
});
const PATIENCE = 120_000;

/** @type {import("playwright-core").Page} */
let page;
/** @type {import("playwright-core").CDPSession} */
let session;
/** What the game printed. @type {string[]} */
let lines = [];
/** Its standard error, and the browser's complaints. @type {string[]} */
let complaints = [];

/** The game's own frame, which may be inside another page. */
const game = () => page.frames().at(-1) ?? page.mainFrame();

/** @type {Record<string, (...values: any[]) => unknown>} */
const commands = {
  /** A new profile. `prelude` runs before each page's own scripts. */
  async open(url, options, prelude) {
    await page?.context().close();
    page = await browser.newPage({ viewport: { width: 640, height: 360 }, ...options });
    page.setDefaultTimeout(PATIENCE);
    session = await page.context().newCDPSession(page);
    [lines, complaints] = [[], []];
    page.on("console", (message) => (message.type() === "log" ? lines : complaints).push(message.text()));
    page.on("pageerror", (error) => complaints.push(String(error)));
    if (prelude) await page.addInitScript(prelude);
    await page.goto(url);
  },
  async reload() {
    lines = [];
    await page.reload();
  },
  async until(expression) {
    await game().waitForFunction(expression, null, { polling: 20 });
  },
  async lines() {
    await game().evaluate("0"); // its answer follows all that was printed
    return lines.splice(0);
  },
  complaints: () => complaints,
  evaluate: (expression) => game().evaluate(expression),
  resize: (width, height) => page.setViewportSize({ width, height }),
  key: (code, down) => (down ? page.keyboard.down(code) : page.keyboard.up(code)),
  move: (x, y) => page.mouse.move(x, y),
  button: (button, down) => (down ? page.mouse.down({ button }) : page.mouse.up({ button })),
  wheel: (x, y) => page.mouse.wheel(x, y),
  touch: (type, touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints }),
  click: (selector) => game().click(selector),
  async screenshot(path) {
    await page.screenshot({ path });
  },
  async download(selector, path) {
    const [download] = await Promise.all([page.waitForEvent("download"), game().click(selector)]);
    await download.saveAs(path);
  },
};

for await (const line of createInterface({ input: process.stdin })) {
  const [name, ...values] = JSON.parse(line);
  try {
    console.log(JSON.stringify({ value: (await commands[name](...values)) ?? null }));
  } catch (error) {
    console.log(JSON.stringify({ error: [error, ...complaints].join("\n") }));
  }
}
await browser.close();
