// Runs Khronos's validator on every file in a folder, and fails if it finds an error: node validate.js FOLDER
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import validator from "gltf-validator";

const folder = process.argv[2];
const names = readdirSync(folder).sort();
const warnings = new Map();
let errors = 0;

for (const name of names) {
  const { issues } = await validator.validateBytes(new Uint8Array(readFileSync(join(folder, name))), { format: "glb" });
  errors += issues.numErrors;
  for (const { severity, code, pointer, message } of issues.messages) {
    if (severity === 0) console.error(`${name}: ${pointer}: ${code}: ${message}`);
    if (severity === 1) warnings.set(code, (warnings.get(code) ?? 0) + 1);
  }
}

for (const [code, count] of warnings) console.log(`warning ${code}: ${count}`);
console.log(`gltf-validator ${validator.version()}: ${errors} errors in ${names.length} files`);
process.exitCode = errors === 0 && names.length > 0 ? 0 : 1;
