// Run from the top of the repository, as .ci/run does.
import { readdirSync, readFileSync } from "node:fs";
import js from "@eslint/js";

const assets = "compare/export/page/assets";

// The scripts share one scope, so what one declares at its top level is a global in all.
const sharedNames = readdirSync(assets)
  .filter((name) => name.endsWith(".js"))
  .flatMap((name) => [...readFileSync(`${assets}/${name}`, "utf8").matchAll(/^(?:async function|function|class|const|let) (\w+)/gm)])
  .map(([, name]) => name);

export default [
  js.configs.recommended,
  {
    languageOptions: {
      sourceType: "script",
      parserOptions: { ecmaFeatures: { impliedStrict: true } },
      globals: Object.fromEntries(sharedNames.map((name) => [name, "writable"])),
    },
    linterOptions: { reportUnusedDisableDirectives: "error" },
    rules: {
      "no-undef": "off", // tsc finds these, and knows the browser's names
      "no-unassigned-vars": "off", // another script may assign it
      "no-redeclare": ["error", { builtinGlobals: false }],
      "no-unused-vars": ["error", { vars: "local" }],
      "no-shadow": ["error", { builtinGlobals: true }],
      "array-callback-return": "error",
      eqeqeq: "error",
      "max-len": ["error", 160],
      "no-console": "error",
      "no-var": "error",
    },
  },
];
