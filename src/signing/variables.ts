export const KEY_VARIABLE = "CUTOVER_SIGNING_KEY";
export const PASSPHRASE_VARIABLE = "CUTOVER_KEY_PASSPHRASE";
/** What a `namespaces` option in `allowed_signers` has to admit. */
export const NAMESPACE = "cutover";

/** The environment for a target. The code that is being judged must not be handed the key that signs its verdict. */
export const withoutSigningSecrets = (environment: NodeJS.ProcessEnv): NodeJS.ProcessEnv =>
  Object.fromEntries(
    Object.entries(environment).filter(([name]) => name !== KEY_VARIABLE && name !== PASSPHRASE_VARIABLE),
  );
