import { z } from 'zod';

/** This is what is kept of a sign-in. It names who issued the tokens, so that they are never sent to anyone else. */
export const Tokens = z.object({
  /** It stays the same when the tokens are renewed. */
  id: z.string(),
  authorizationServer: z.string(),
  resource: z.string().optional(),
  client: z.object({
    client_id: z.string(),
    client_secret: z.string().optional(),
    token_endpoint_auth_method: z.string().optional(),
  }),
  accessToken: z.string(),
  refreshToken: z.string().optional(),
  /** The next sign-in asks for these scopes too, since the server has refused a call without them. */
  wantedScope: z.string().optional(),
});
export type Tokens = z.infer<typeof Tokens>;
