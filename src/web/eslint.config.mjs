// The strictest of the usual rules: with types for the page, and without for the scripts that build
// and test it. `.ci/run web_lint` applies them.
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

export default defineConfig(
    {
        files: ["**/*.ts"],
        extends: [typescript.configs.strictTypeChecked, typescript.configs.stylisticTypeChecked],
        languageOptions: { parserOptions: { projectService: true } },
        rules: { "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }] },
    },
    { files: ["**/*.mjs"], extends: [typescript.configs.strict] },
);
