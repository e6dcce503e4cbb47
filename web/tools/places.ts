import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const WEB = fileURLToPath(new URL("..", import.meta.url));
export const ROOT = join(WEB, "..");
export const DIST = join(WEB, "dist");
export const PYODIDE = join(WEB, "node_modules/pyodide");
