// What the build supplies.

/** Changes with the engine, so that no cache mixes two builds. */
declare const BUILD: string;

/** The name and title of each page of the manual. */
declare const MANUAL: [string, string][];

declare module "pzl-engine" {
  export interface PzlModule {
    HEAPU8: Uint8Array;
    _pzl_argument(size: bigint): bigint;
    _pzl_call(): number;
  }
  export default function create(options: {
    instantiateWasm(imports: WebAssembly.Imports, take: (made: WebAssembly.Instance) => void): void;
    onReport(
      kind: "out" | "message" | "progress" | "file" | "used",
      name: string,
      bytes: Uint8Array,
    ): void;
  }): Promise<PzlModule>;
}
