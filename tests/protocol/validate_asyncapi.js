// Reads an AsyncAPI document, and prints the errors that the official parser finds in it.
import { readFileSync } from "node:fs";
import { Parser } from "@asyncapi/parser";

const findings = await new Parser().validate(readFileSync(0, "utf8"));
console.log(JSON.stringify(findings.filter(({ severity }) => severity === 0)));
