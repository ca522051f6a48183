// What the page, the player and src/platform/web/library.js know of each other, for TypeScript's check of them.

/** Positions are in the canvas's pixels, and a wheel's in notches. */
interface DeviceEvent {
  kind: "key" | "button" | "pointer" | "wheel" | "finger" | "fingerMoved" | "blur" | "hidden" | "shown";
  x?: number;
  y?: number;
  down?: boolean;
  /** A mouse button as the browser counts them, or a finger from 1. */
  which?: number;
  code?: string;
}

interface PageDevices {
  events: DeviceEvent[];
  /** Sizes the canvas to the page, and gives its width, its height and its pixels to a CSS pixel. */
  measure(): [number, number, number];
}

interface PlayerSettings {
  wasmBinary: Uint8Array;
  canvas: HTMLCanvasElement;
  devices: PageDevices;
}

interface Player {
  FS: {
    writeFile(name: string, bytes: Uint8Array, options: { canOwn: boolean }): void;
    readFile(name: string): Uint8Array<ArrayBuffer>;
  };
  ccall(name: string, result: "number", types: string[], values: unknown[]): number;
  ccall(name: string, result: "string", types: string[], values: unknown[]): string;
  _player_frame(app: number, seconds: number): number;
}

declare function createPlayer(settings: PlayerSettings): Promise<Player>;

// Emscripten's own, inside player.js.
declare const Module: PlayerSettings;
declare const LibraryManager: { library: object };
declare const HEAPF32: Float32Array;
declare const HEAPU8: Uint8Array;
declare function mergeInto(library: object, functions: object): void;
declare function stringToUTF8(text: string, address: number, size: number): void;
declare function UTF8ToString(address: number): string;
declare function allocateUTF8(text: string): number;
