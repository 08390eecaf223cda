import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

export const build = process.env.GIPFEL_BUILD;
export const packageUrl = pathToFileURL(join(build, "web/package/index.js"));
export const { Gipfel, GipfelError } = await import(packageUrl);

/** These are Puppeteer's options for Chromium. */
export const CHROMIUM = {
  executablePath: process.env.CHROMIUM,
  args: [
    "--disable-gpu",
    "--disable-quic",
    "--disable-component-update",
    "--force-prefers-reduced-motion",
    ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
  ],
};
// Only a failure waits this long.
export const PATIENCE = 120_000;

export function run(program, args, input = "") {
  return execFileSync(join(build, "bin", program), args, { input, encoding: "utf8" });
}

export function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), "gipfel-test-"));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
