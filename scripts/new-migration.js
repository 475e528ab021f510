// Writes the SQL that takes the migrations so far to prisma/schema.prisma: npm run migration NAME
// Prisma's own command downloads a native engine. This uses the same engine, built for WebAssembly.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import process from 'node:process';
import { PGlite } from '@electric-sql/pglite';
import { bindMigrationAwareSqlAdapterFactory } from '@prisma/driver-adapter-utils';
import * as engine from '@prisma/schema-engine-wasm/schema_engine_bg';
import { PrismaPGlite } from 'pglite-prisma-adapter';

const [name] = process.argv.slice(2);
if (!name) throw new Error('Give the migration a name.');

const wasm = readFileSync('node_modules/@prisma/schema-engine-wasm/schema_engine_bg.wasm');
const { exports } = (await WebAssembly.instantiate(wasm, { './schema_engine_bg.js': engine })).instance;
engine.__wbg_set_wasm(exports);
exports.__wbindgen_start();

const database = new PGlite();
const earlier = readdirSync('prisma/migrations').sort();
for (const folder of earlier) await database.exec(readFileSync(`prisma/migrations/${folder}/migration.sql`, 'utf8'));

const files = [{ path: 'schema.prisma', content: readFileSync('prisma/schema.prisma', 'utf8') }];
const adapter = bindMigrationAwareSqlAdapterFactory(new PrismaPGlite(database));
const schemaEngine = await engine.SchemaEngine.new(
  { datamodels: [[files[0].path, files[0].content]] },
  () => {},
  adapter,
);
const { stdout, exitCode } = await schemaEngine.diff({
  from: { tag: 'schemaDatasource', files, configDir: 'prisma' },
  to: { tag: 'schemaDatamodel', files },
  script: true,
  exitCode: true,
  filters: { externalTables: [], externalEnums: [] },
});
if (exitCode === 0) {
  process.stdout.write('The migrations already match the schema.\n');
} else {
  const folder = `prisma/migrations/${String(earlier.length + 1).padStart(4, '0')}_${name}`;
  mkdirSync(folder);
  writeFileSync(`${folder}/migration.sql`, stdout);
  process.stdout.write(`Wrote ${folder}.\n`);
}
process.exit(0);
