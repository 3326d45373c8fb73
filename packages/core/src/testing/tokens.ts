/** Tokens in the o200k_base encoding, whose tables load on first use. */
export async function countTokens(text: string): Promise<number> {
  return (await import("gpt-tokenizer/encoding/o200k_base")).countTokens(text, { disallowedSpecial: new Set() });
}
