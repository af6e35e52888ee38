import { auth } from "@modelcontextprotocol/client";
import type { HttpTarget } from "../config/server-config.ts";
import { impatientFetch, providerFor } from "./provider.ts";
import type { TokenStore } from "./token-store.ts";

/**
 * Gives a token to use in place of one that was refused, if there is one to be had. A refresh token may work only once,
 * so whoever holds the lock refreshes, and the others find the new token on disk.
 */
export async function refreshTokens(
  store: TokenStore,
  target: HttpTarget,
  refused: string,
): Promise<string | undefined> {
  let token: string | undefined;
  const renewed = store.update(target.url, async (grant) => {
    if (grant?.tokens?.access_token === refused && grant.tokens.refresh_token) {
      await auth(
        providerFor(grant, target, "", () => {}),
        { serverUrl: target.url, fetchFn: impatientFetch },
      );
    }
    token = grant?.tokens?.access_token;
    return grant;
  });
  // The 401 then stands, and says that the call never started. An error from here would leave that unknown.
  await renewed.catch(() => {});
  return token === refused ? undefined : token;
}
