import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["webclient/assets/js/third-party"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      curly: ["error", "multi-line"],
      eqeqeq: "error",
      "no-console": "error",
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Names must stay text: build nodes instead.",
        })),
        { object: "crypto", property: "randomUUID", message: "Browsers withhold it on plain HTTP." },
      ],
    },
  },
  { files: ["bots/examples/**/*.mjs"], rules: { "no-console": "off" } },
  { files: ["internal/dev/compare/peers/*.js"], languageOptions: { globals: globals.node } },
];
