import { createRemoteJWKSet, errors, type JWTPayload, type JWTVerifyGetKey, jwtVerify } from "jose";
import * as z from "zod";
import { messageOf, ToolError } from "../../runtime/tool-error.ts";
import { isLoopback, webUrl } from "./address.ts";
import { Refusal } from "./messages.ts";

const FETCH_MS = 5000;
/** A token with a new key id fetches the keys again, at most this often. */
const NEW_KEY_MS = 1000;
/** How long a withdrawn key may still be trusted. */
const KEYS_MAX_AGE_MS = 600_000;
const CLOCK_SKEW_SECONDS = 5;
/** A signature costs as much to check as a call to answer, and a client sends the same token for many calls. */
const REMEMBER = { ms: 5000, tokens: 1000 };

const Metadata = z.object({ issuer: z.string(), jwks_uri: z.url() });

const isPrivateChannel = (url: URL) => url.protocol === "https:" || isLoopback(url);
const withoutSlash = (text: string) => text.replace(/\/$/, "");

/** An authorization server, found by its metadata when first needed, and again after a failure. */
export class Issuer {
  private readonly url: URL;
  private readonly recent = new Map<string, { claims: JWTPayload; until: number }>();
  private discovery?: Promise<{ name: string; keys: JWTVerifyGetKey }>;

  /** `audience` is what its tokens must call this server. */
  constructor(
    url: string,
    private readonly audience: string,
  ) {
    this.url = webUrl("--oauth-issuer", url);
    if (!isPrivateChannel(this.url)) throw new ToolError("--oauth-issuer must be https, unless it is on loopback.");
  }

  /** Its identifier as it spells it, with or without a last slash. */
  async name(): Promise<string> {
    return (await this.discovered()).name;
  }

  /** A token's claims. Throws a `Refusal` if it cannot be judged now, and anything else if it is bad. */
  async verify(token: string): Promise<JWTPayload> {
    const known = this.recent.get(token);
    if (known && Date.now() < known.until) return known.claims;
    const claims = await this.check(token);
    if (this.recent.size >= REMEMBER.tokens) this.recent.clear();
    this.recent.set(token, { claims, until: Math.min(Date.now() + REMEMBER.ms, (claims.exp ?? 0) * 1000) });
    return claims;
  }

  private async check(token: string): Promise<JWTPayload> {
    const { audience } = this;
    const { name, keys } = await this.discovered();
    const rules = { issuer: name, audience, requiredClaims: ["exp", "sub"], clockTolerance: CLOCK_SKEW_SECONDS };
    try {
      return (await jwtVerify(token, keys, rules)).payload;
    } catch (error) {
      if (!(error instanceof errors.JWKSMultipleMatchingKeys)) throw error;
      // While keys rotate, a token with no key id fits several.
      for await (const key of error) {
        const verified = await jwtVerify(token, key, rules).catch(() => undefined);
        if (verified) return verified.payload;
      }
      throw new Error("no key of the issuer verifies it");
    }
  }

  private discovered(): NonNullable<typeof this.discovery> {
    this.discovery ??= this.discover().catch((error) => {
      this.discovery = undefined;
      throw this.unusable(error);
    });
    return this.discovery;
  }

  private async discover(): NonNullable<typeof this.discovery> {
    const { issuer, jwks_uri } = await this.metadata();
    if (withoutSlash(issuer) !== withoutSlash(this.url.href)) throw new Error(`it calls itself ${issuer}`);
    if (!isPrivateChannel(new URL(jwks_uri))) throw new Error("its jwks_uri is not https");
    const keySet = createRemoteJWKSet(new URL(jwks_uri), {
      timeoutDuration: FETCH_MS,
      cooldownDuration: NEW_KEY_MS,
      cacheMaxAge: KEYS_MAX_AGE_MS,
    });
    const tokenFaults = [errors.JWKSNoMatchingKey, errors.JWKSMultipleMatchingKeys, errors.JOSENotSupported];
    const keys: JWTVerifyGetKey = (header, token) =>
      keySet(header, token).catch((error) => {
        throw tokenFaults.some((fault) => error instanceof fault) ? error : this.unusable(error);
      });
    return { name: issuer, keys };
  }

  /** From the places that MCP clients try: RFC 8414's, then OpenID's two. */
  private async metadata(): Promise<z.infer<typeof Metadata>> {
    const path = withoutSlash(this.url.pathname);
    for (const place of new Set([
      `/.well-known/oauth-authorization-server${path}`,
      `/.well-known/openid-configuration${path}`,
      `${path}/.well-known/openid-configuration`,
    ])) {
      const response = await fetch(this.url.origin + place, {
        redirect: "manual",
        signal: AbortSignal.timeout(FETCH_MS),
      });
      const { data } = Metadata.safeParse(await response.json().catch(() => undefined));
      if (data) return data;
    }
    throw new Error("it publishes no metadata with a jwks_uri");
  }

  /** Not a 401, which would make clients drop tokens that are good. */
  private unusable(error: unknown): Refusal {
    const cause = messageOf((error instanceof Error && error.cause) || error);
    return new Refusal(503, `Cannot use the authorization server ${this.url}: ${cause}.`, {
      headers: { "retry-after": "5" },
    });
  }
}
