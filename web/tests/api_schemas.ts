// The schemas of docs/openapi.yaml, made strict: a field that they do not describe is a fault.
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Ajv2020 } from "ajv/dist/2020.js";
import { parse } from "yaml";

type Node = Record<string, unknown>;

const ROOT = "../docs/openapi.yaml";
const files = new Map<string, unknown>();

function follow(reference: string, from: string): [unknown, string] {
  const [name, pointer = ""] = reference.split("#");
  const file = name ? join(dirname(from), name) : from;
  if (!files.has(file)) files.set(file, parse(readFileSync(file, "utf8")));
  const steps = pointer.split("/").filter(Boolean);
  const found = steps.reduce((node, step) => (node as Node)[step], files.get(file));
  if (found === undefined) throw new Error(`${from} refers to ${reference}, which does not exist`);
  return [found, file];
}

/** With each reference replaced by its target, and each `allOf` merged into one object that is closed. */
function flattened(node: unknown, file: string): unknown {
  if (Array.isArray(node)) return node.map((each) => flattened(each, file));
  if (typeof node !== "object" || node === null) return node;
  if ("$ref" in node) return flattened(...follow(node.$ref as string, file));
  const entries = Object.entries(node).map(([name, value]) => [name, flattened(value, file)]);
  const { allOf = [], unevaluatedProperties, ...own } = Object.fromEntries(entries) as Node;
  const parts = [...(allOf as Node[]), own];
  if (!parts.some((part) => part.properties)) return own;
  return {
    type: "object",
    required: parts.flatMap((part) => part.required ?? []),
    properties: Object.assign({}, ...parts.map((part) => part.properties)) as Node,
    additionalProperties: own.additionalProperties ?? unevaluatedProperties ?? false,
  };
}

interface Operation {
  responses: Record<string, { content?: { "application/json": { schema: Node } } }>;
}

const { paths } = flattened({ $ref: "#/" }, ROOT) as { paths: Record<string, Record<string, Operation>> };
const ajv = new Ajv2020({ allErrors: true, allowUnionTypes: true });

/** By operation, such as "GET /api/status": those that answer in JSON. */
export const answers = new Map<string, Node>(
  Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).flatMap(([method, { responses }]) => {
      const schema = Object.values(responses ?? {})[0]?.content?.["application/json"].schema;
      return schema ? [[`${method.toUpperCase()} ${path}`, schema] as const] : [];
    }),
  ),
);

/** As in "result.yaml#/App". */
export const schemaAt = (place: string): Node => flattened({ $ref: `schemas/${place}` }, ROOT) as Node;

/** Each kind of fault once, however many items of a list have it. */
export function faultsOf(value: unknown, schema: Node): string[] {
  ajv.validate(schema, value);
  const faults = (ajv.errors ?? []).map(
    ({ instancePath, message, params }) =>
      `${instancePath.replaceAll(/\/\d+/g, "/*")} ${message} ${JSON.stringify(params)}`,
  );
  return [...new Set(faults)];
}
