// The page around a game: it loads the player and the cartridge, runs the frames, and says what went wrong.
import { Devices } from "./devices.js";

const [RUNNING, ENDED, FAILED] = [0, 1, 2]; // as in main.c
const FILE_OPTIONS = ["--replay", "--input"];
const REPLAY = "run.replay";

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const canvas = /** @type {HTMLCanvasElement} */ (element("canvas"));
const devices = new Devices(canvas);

/**
 * Covers the game for good. The first cause is the one that is shown.
 * @param {"ended" | "failed" | "unsupported"} state @param {string} message
 */
function stop(state, message, details = "") {
  if (!["loading", "playing"].includes(document.body.dataset.state ?? "")) return;
  devices.active = false;
  element("message").textContent = message;
  element("details").textContent = details;
  document.body.dataset.state = state;
}

/** What this browser lacks, or null. @param {boolean} draws */
function findLack(draws) {
  // The smallest module with a function that uses a vector.
  const simd = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 8, 1, 6, 0, 65, 0, 253, 15, 11];
  if (typeof WebAssembly !== "object" || !WebAssembly.validate(new Uint8Array(simd)))
    return "This game needs WebAssembly with SIMD, which this browser lacks. Try a newer browser.";
  if (!draws) return null;
  const gl = document.createElement("canvas").getContext("webgl2");
  gl?.getExtension("WEBGL_lose_context")?.loseContext();
  return gl ? null : "This game needs WebGL 2. Turn on hardware acceleration in the browser's settings, or try another.";
}

/** Fetches a file beside the page, and moves the progress bar. @param {string} name */
async function download(name) {
  const progress = /** @type {HTMLProgressElement} */ (element("progress"));
  progress.max = Number(document.body.dataset.bytes); // a compressing server's Content-Length would be too small
  const response = await fetch(`./${encodeURIComponent(name)}`, { cache: "no-cache" });
  if (!response.ok || !response.body) throw new Error(`${name}: the server answered with status ${response.status}`);
  const reader = response.body.getReader();
  const chunks = [];
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    chunks.push(read.value);
    progress.value += read.value.length;
  }
  return new Uint8Array(await new Blob(chunks).arrayBuffer());
}

/** @param {string[]} words the command line */
async function loadPlayer(words) {
  const options = words.slice(0, words.concat("--").indexOf("--"));
  const names = ["game.takt", ...options.filter((_, i) => FILE_OPTIONS.includes(options[i - 1]))];
  const [wasmBinary, ...files] = await Promise.all(["player.wasm", ...names].map(download));
  const player = await createPlayer({ wasmBinary, canvas, devices });
  names.forEach((name, i) => player.FS.writeFile(name, files[i], { canOwn: true }));
  return player;
}

/** @param {Player} player @param {number} app */
function saveReplay(player, app) {
  if (!player.ccall("player_write_replay", "number", ["number", "string"], [app, REPLAY])) return;
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([player.FS.readFile(REPLAY)]));
  link.download = REPLAY;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** @param {Player} player @param {number} app */
const failureOf = (player, app) => player.ccall("player_failure", "string", ["number"], [app]);

/** Gives whether the game goes on. @param {Player} player @param {number} app @param {number} seconds */
function runFrame(player, app, seconds) {
  try {
    const outcome = player._player_frame(app, seconds);
    if (outcome === ENDED) stop("ended", "Thanks for playing.");
    if (outcome === FAILED) stop("failed", "The game has stopped with an error.", failureOf(player, app));
    return outcome === RUNNING;
  } catch (error) {
    console.error(error);
    stop("failed", "The game has crashed.", String(error));
    return false;
  }
}

/** A hidden tab gets no frames, and its time is not made up. @param {Player} player @param {number} app */
function play(player, app) {
  /** @type {number | null} */
  let previous = null;
  document.addEventListener("visibilitychange", () => (previous = null));
  /** @param {number} now */
  const frame = (now) => {
    const seconds = Math.max(now - (previous ?? now), 0) / 1000;
    previous = now;
    if (devices.active && runFrame(player, app, seconds)) requestAnimationFrame(frame);
  };
  document.body.dataset.state = "playing";
  devices.active = true;
  canvas.focus({ preventScroll: true });
  requestAnimationFrame(frame);
}

/** @param {string} id @param {() => void} action */
function onClick(id, action) {
  element(id).addEventListener("click", () => {
    action();
    canvas.focus();
  });
}

async function main() {
  const words = new URLSearchParams(location.search).getAll("arg");
  element("stalled").remove();
  onClick("again", () => location.reload());
  onClick("fullscreen", () =>
    document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen(),
  );
  element("fullscreen").hidden = !document.fullscreenEnabled;
  canvas.addEventListener("webglcontextlost", () =>
    stop("failed", "The browser has taken the graphics away from this page. What the game had saved is safe."),
  );

  const lack = findLack(!words.includes("--headless"));
  if (lack) return stop("unsupported", lack);
  const player = await loadPlayer(words);
  const line = words.map((word) => `${word.replaceAll("\n", " ")}\n`).join("");
  const app = player.ccall("player_create", "number", ["string"], [line]);
  if (!app) throw new Error(failureOf(player, app));
  onClick("replay", () => saveReplay(player, app));
  play(player, app);
}

main().catch((error) => stop("failed", "The game could not be loaded.", error.message));
