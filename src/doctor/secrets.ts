import { unescape } from 'node:querystring';

/** Hiding a shorter one would garble ordinary words. */
const SHORTEST = 4;

function secretsIn([name, value = '']: [string, string | undefined]): string[] {
  if (/(?:KEY|TOKEN|SECRET|PASSWORD)(?:_|$)/i.test(name)) return [value.trim()];
  if (!URL.canParse(value)) return [];
  const { password, searchParams } = new URL(value);
  const parameters = [...searchParams]
    .filter(([key]) => /key|token|secret|pass|sig/i.test(key))
    .map(([, text]) => text);
  return [password, unescape(password), ...parameters];
}

/** A provider or a driver may repeat a key or a password in its error. */
export const withoutSecrets = (message: string, environment = process.env): string =>
  Object.entries(environment)
    .flatMap(secretsIn)
    .filter(({ length }) => length >= SHORTEST)
    .sort((a, b) => b.length - a.length)
    .reduce((text, secret) => text.replaceAll(secret, '[hidden]'), message);
