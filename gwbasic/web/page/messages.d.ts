/** What site.py writes into index.html. */
interface Settings {
  app: string;
  pyodide: Record<string, string>;
  downloads: Record<string, number>;
  drive: Record<string, string>;
  program: string | null;
  words: string[];
  options: object;
  gallery: { name: string; title: string; blurb: string }[];
}

type Bytes = Uint8Array<ArrayBuffer>;
/** By path: a file's bytes, a folder, or the mark of one that is deleted. */
type Entries = Map<string, Bytes | "folder" | "deleted">;

/** The worker's first message. It has a mailbox where the browser can't suspend Python. */
interface Boot {
  pyodide: Record<string, string>;
  archive: string;
  store: string;
  disk: Entries;
  site: { program: string; words: string[]; options: object };
  link: string;
  bundled: string;
  mailbox?: SharedArrayBuffer;
}

type ToPython =
  | { kind: "key"; key: string; code: string; down: boolean; shifts: number }
  | { kind: "text" | "paste"; text: string }
  | { kind: "pointer"; x: number; y: number; buttons: number }
  | { kind: "focus"; focused: boolean }
  | { kind: "break" }
  | { kind: "restart"; runs: boolean }
  | { kind: "put"; name: string; data: string; runs: boolean }
  | { kind: "run" | "delete" | "share"; name: string };

type Send = (message: ToPython) => void;

type ToPage =
  | { kind: "progress"; fraction: number }
  | { kind: "started" }
  | { kind: "ended"; has_program: boolean; is_at_prompt: boolean }
  | { kind: "notice"; text: string; is_error?: boolean }
  | { kind: "screen text"; text: string; has_cursor: boolean; cursor_at: number } // from 0 at the top to 1
  | { kind: "bad link" | "failed"; text: string }
  | { kind: "palette"; data: Bytes; border: number[] }
  | { kind: "picture"; data: Bytes; width: number; height: number; top: number }
  | { kind: "sound"; data: Bytes; first: number; now: number }
  | { kind: "program"; keys: [string, string][]; large: number; is_bundled: boolean; hint: string | null }
  | { kind: "link"; name: string; link: string; text: string }
  | { kind: "disk"; changes: Entries };
