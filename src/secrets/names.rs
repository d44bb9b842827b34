//! Tells by its path whether a file usually holds secrets.
//!
//! A few names, extensions and folders say so outright. Beyond those, a file of settings is secret if its name speaks
//! of secrets, as `app-secrets.yaml` does and `secrets.py` does not. A copy such as `prod.env.bak` is as secret as its
//! original, and an example such as `.env.example` is not secret.

/// Without any dot before them.
#[rustfmt::skip]
const NAMES: &[&str] = &[
    "_netrc", "acme.json", "admin.conf", "auth.json", "authinfo", "boto", "cookies.txt", "dev.vars", "dockercfg", "dockerconfigjson", "envrc",
    "flaskenv", "ftpconfig", "htdigest", "htpasswd", "local.settings.json", "local_settings.py", "logins.json", "msmtprc", "my.cnf", "netrc",
    "npmrc", "pg_service.conf", "pgpass", "pgpass.conf", "pypirc", "rclone.conf", "s3cfg", "sentry.properties", "sentryclirc",
    "sftp-config.json", "sftp.json", "shadow", "signing.properties", "terraform.rc", "terraformrc", "wallet.dat", "wg0.conf", "wp-config.php",
];
const FILES_IN_FOLDERS: &[(&str, &str)] = &[(".docker", "config.json"), (".m2", "settings.xml"), ("gh", "hosts.yml")];
/// These count before another extension too, as in `prod.env.local` and `prod.tfvars.json`, unless that is one of code.
#[rustfmt::skip]
const EXTENSIONS: &[&str] = &[
    "env", "jks", "kdbx", "key", "keychain", "keystore", "keytab", "kubeconfig", "ovpn", "p12", "p8", "pem", "pfx", "pk8", "pkcs12", "ppk",
    "publishsettings", "secret", "secrets", "tfstate", "tfvars", "token",
];
const SETTINGS_EXTENSIONS: &[&str] = &[
    "",
    "cfg",
    "cnf",
    "conf",
    "config",
    "csv",
    "enc",
    "ini",
    "json",
    "plist",
    "properties",
    "toml",
    "txt",
    "xml",
    "yaml",
    "yml",
];
/// What is added to the name of a copy, or of the variant for one machine.
#[rustfmt::skip]
const COPY_ENDINGS: &[&str] = &[
    "backup", "bak", "copy", "dev", "development", "local", "old", "orig", "prod", "production", "save", "staging", "swp", "test", "tmp",
];
const EXAMPLE_WORDS: &[&str] = &["dist", "example", "examples", "sample", "schema", "template", "tmpl", "tpl"];
/// In the name of a file of settings, these count anywhere,
const SECRET_WORDS: &[&str] = &[
    "adminsdk",
    "credential",
    "credentials",
    "creds",
    "keystore",
    "kubeconfig",
    "secret",
    "secrets",
    "serviceaccount",
];
/// and these at the end: `db_password.txt` holds one, and `password_reset.txt` does not.
const SECRET_LAST_WORDS: &[&str] = &[
    "apikey",
    "key",
    "keys",
    "pass",
    "passphrase",
    "passwd",
    "password",
    "passwords",
    "token",
    "keyfile",
    "accesskeys",
];
/// As in `id_rsa` and `deploy_ed25519`.
const KEY_KINDS: &[&str] = &["dsa", "ecdsa", "ed25519", "rsa"];
/// All that is under these is secret,
const FOLDERS: &[&str] = &[".aws", ".azure", ".gcloud", ".gnupg", ".kube", ".password-store", ".secrets", ".ssh"];
/// and so are the files of settings under these, where a program may keep its code too.
const SETTINGS_FOLDERS: &[&str] = &["credentials", "creds", "secret", "secrets"];
/// A name under these speaks of logins without holding any, and so does a package's manifest.
const HARMLESS_FOLDERS: &[&str] =
    &["abi", "drawable", "i18n", "lang", "layout", "locale", "locales", "translations", "workflows"];
const MANIFESTS: &[&str] =
    &["cargo.toml", "cmakelists.txt", "package.json", "pom.xml", "pyproject.toml", "tsconfig.json"];
const CHINESE_WORDS: &[&str] = &["密码", "密钥", "秘钥", "私钥"];

/// The words of a name in lower case, parted at punctuation, at digits that end it, and where a capital follows a small letter.
fn words_of(name: &str) -> Vec<String> {
    let (mut spaced, mut was_small) = (String::new(), false);
    for character in name.chars() {
        spaced.extend((was_small && character.is_ascii_uppercase()).then_some(' '));
        spaced.push(if character.is_alphanumeric() { character.to_ascii_lowercase() } else { ' ' });
        was_small = character.is_ascii_lowercase();
    }
    spaced.split_whitespace().filter(|word| word.parse::<u64>().is_err()).map(String::from).collect()
}

/// `name` without what marks it as a copy.
fn original(name: &str) -> &str {
    let name = name.trim_matches(['~', '#']);
    let is_mark = |ending: &str| {
        COPY_ENDINGS.contains(&&*ending.to_ascii_lowercase()) || ending.trim_matches(['(', ')']).parse::<u64>().is_ok()
    };
    match name.rsplit_once(['.', '-', '_', ' ']) {
        Some((rest, ending)) if !rest.is_empty() && is_mark(ending) => original(rest),
        _ => name,
    }
}

/// Whether the file at `path`, which has `/` between its parts, usually holds secrets.
pub fn is_secret_path(path: &str) -> bool {
    let (folders, whole_name) = path.rsplit_once('/').unwrap_or(("", path));
    let folders = folders.to_ascii_lowercase();
    let is_under = |names: &[&str]| folders.split('/').any(|folder| names.contains(&folder));
    let name = original(whole_name);
    let lower = name.to_ascii_lowercase();
    let undotted = lower.trim_start_matches('.');
    let extension = undotted.rsplit_once('.').map_or("", |(_, extension)| extension);
    let is_settings = SETTINGS_EXTENSIONS.contains(&extension);

    let is_known = NAMES.contains(&undotted)
        || EXTENSIONS.contains(&extension)
        || (lower.strip_prefix(".env").is_some_and(|rest| !rest.starts_with(char::is_alphabetic))
            && !["js", "mjs", "ts", "py", "md"].contains(&extension))
        || (lower.starts_with('.') && lower.ends_with("_history"))
        || FILES_IN_FOLDERS.iter().any(|&(folder, file)| lower == file && folders.rsplit('/').next() == Some(folder));
    let speaks_of_secrets = || {
        let words = words_of(&name[..name.len() - extension.len()]);
        let has = |wanted: &[&str]| words.iter().any(|word| wanted.contains(&word.as_str()));
        has(SECRET_WORDS)
            || CHINESE_WORDS.iter().any(|word| name.contains(word))
            || words.last().is_some_and(|last| SECRET_LAST_WORDS.contains(&last.as_str()))
            || words.windows(2).any(|pair| pair == ["service", "account"] && extension == "json")
            || (extension.is_empty() && (has(KEY_KINDS) || undotted == "env"))
            || lower.split('.').skip(1).any(|inner| EXTENSIONS.contains(&inner))
    };
    let is_example = || {
        let ends_as_one = |part: &str| words_of(part).last().is_some_and(|word| EXAMPLE_WORDS.contains(&word.as_str()));
        whole_name.split('.').any(ends_as_one)
    };
    let is_harmless =
        || is_settings && !extension.is_empty() && (is_under(HARMLESS_FOLDERS) || MANIFESTS.contains(&undotted));
    let is_suspect = is_known || (is_settings && (is_under(SETTINGS_FOLDERS) || speaks_of_secrets()));
    is_under(FOLDERS) || (is_suspect && !is_example() && !is_harmless())
}
