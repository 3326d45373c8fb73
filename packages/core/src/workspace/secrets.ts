/** Names that likely hold credentials. A folder's name covers all that is in it. */
const SECRET_NAMES = [
  /^\.env([.-].*)?$|\.env$|^\.envrc$/,
  /^id_(rsa|dsa|ecdsa|ed25519)(_[\w-]+)?$/,
  /\.(pem|key|p12|pfx|jks|keystore|ppk|kdbx)$/,
  /^\.(ssh|aws|azure|gnupg|kube)$/,
  /^\.(npmrc|pypirc|netrc|pgpass|git-credentials|htpasswd|vault-token|my\.cnf)$|^_netrc$/,
  /^(credentials|service[-_]account(-key)?|application_default_credentials)\.json$/,
  /\.tfstate(\.backup)?$/,
];

const SECRET_PATHS = /(^|\/)(\.docker\/config\.json|\.config\/(gh|gcloud)(\/.*)?|\.cargo\/credentials(\.toml)?)$/;

/** Checked in on purpose, with no real values. */
const TEMPLATE = /[.-](example|sample|template|dist|defaults)(\.env)?$|^(example|sample|template)\.env$/;

/** Whether a `/`-separated path is likely a secret. Letter case is ignored, as some file systems do. */
export function isSecret(path: string): boolean {
  const lower = path.toLowerCase();
  return (
    SECRET_PATHS.test(lower) ||
    lower.split("/").some((name) => SECRET_NAMES.some((secret) => secret.test(name)) && !TEMPLATE.test(name))
  );
}
