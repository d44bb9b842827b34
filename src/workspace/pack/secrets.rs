//! Tells the files that usually hold secrets, which a prompt must not carry off by accident.

use std::path::Path;

#[rustfmt::skip]
const NAMES: &[&str] = &[
    ".dev.vars", ".dockercfg", ".git-credentials", ".htpasswd", ".netrc", ".npmrc", ".pgpass", ".pypirc", ".vault-token", "_netrc",
    "kubeconfig",
];
/// These are secret alone, after a dot, or with one of the extensions of settings. `secrets.py` is code.
const STEMS: [&str; 3] = ["credentials", "secret", "secrets"];
const SETTINGS: [&str; 7] = ["", "ini", "json", "properties", "toml", "yaml", "yml"];
#[rustfmt::skip]
const ENDINGS: &[&str] = &[
    ".env", ".key", ".kubeconfig", ".p12", ".pem", ".pfx", ".ppk", ".tfstate", ".tfstate.backup", ".tfvars", ".tfvars.json",
];
const KEY_NAMES: [&str; 4] = ["id_dsa", "id_ecdsa", "id_ed25519", "id_rsa"];
/// Everything under these is taken for a secret.
const FOLDERS: [&str; 4] = [".aws", ".gnupg", ".kube", ".ssh"];

/// After the line that opens a private key, its Base64 starts within so many bytes.
const KEY_HEADER_BYTES: usize = 200;
/// No word or placeholder is this long, and a key's first line is longer.
const KEY_RUN_BYTES: usize = 40;

fn is_in_secret_folder(path: &Path) -> bool {
    let mut folders = path.as_os_str().as_encoded_bytes().rsplit(|&byte| std::path::is_separator(byte.into())).skip(1);
    folders.any(|folder| FOLDERS.iter().any(|secret| folder.eq_ignore_ascii_case(secret.as_bytes())))
}

/// Whether a file's name says that it holds secrets.
pub fn is_secret_name(path: &Path) -> bool {
    let last_part = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    let (name, folder) = (last_part(path), path.parent().map(last_part).unwrap_or_default());
    let undotted = name.trim_start_matches('.');
    let (stem, extension) = undotted.split_once('.').unwrap_or((undotted, ""));
    name.starts_with(".env")
        || ((STEMS.contains(&stem) || stem.starts_with("client_secret"))
            && SETTINGS.contains(&extension.rsplit('.').next().unwrap_or_default()))
        || NAMES.contains(&&*name)
        || KEY_NAMES.contains(&&*name)
        || ENDINGS.iter().any(|ending| name.ends_with(ending))
        || is_in_secret_folder(path)
        || matches!((&*folder, &*name), (".docker", "config.json") | ("gh", "hosts.yml"))
}

/// Whether `text` holds a private key as PEM or PGP writes it, also inside a string of JSON. Code that only mentions
/// the opening line does not.
pub fn holds_private_key(text: &str) -> bool {
    let is_base64 = |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'+' | b'/');
    memchr::memmem::find_iter(text.as_bytes(), "PRIVATE KEY").any(|start| {
        let after = &text.as_bytes()[start + "PRIVATE KEY".len()..];
        let mut runs = after[..after.len().min(KEY_HEADER_BYTES)].split(|byte| !is_base64(byte));
        (after.starts_with(b"-----") || after.starts_with(b" BLOCK-----")) && runs.any(|run| run.len() >= KEY_RUN_BYTES)
    })
}
