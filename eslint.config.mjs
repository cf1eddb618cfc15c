import { createRequire } from "node:module";

// .ci/run installs ESLint beside itself.
const require = createRequire(new URL(".ci/", import.meta.url));
const js = require("@eslint/js");
const typescript = require("typescript-eslint");
const older = ["atlas", "board", "matrix", "solid", "tree", "tree_view"];

export default [
  { ignores: ["build*/", ...older.map((name) => `show/pages/web/${name}.js`)] },
  js.configs.recommended,
  { languageOptions: { globals: { URL: "readonly" } } },
  // A page joins these into one script.
  { files: ["show/pages/web/*.js"], languageOptions: { sourceType: "script" } },
  { files: ["editors/vscode/*.js"], languageOptions: { sourceType: "commonjs" } },
  ...typescript.configs.recommended.map((config) => ({ ...config, files: ["web/src/**/*.ts"] })),
];
