//! Finds the well-known shapes of token, and passwords in URLs.
//!
//! Each shape starts with some fixed text. One search looks for all of those, and a shape's pattern is compiled and
//! tried only where its start is found. Nearly every file costs no more than that one search.

use std::ops::Range;
use std::sync::{LazyLock, OnceLock};

use aho_corasick::{AhoCorasick, MatchKind};
use regex::bytes::Regex;

/// The ways in which a shape starts, and the pattern of what follows. If that has a group, only the group is secret.
#[rustfmt::skip]
const SHAPES: &[(&[&str], &str)] = &[
    // DeepSeek, OpenAI, Anthropic and others. The long run tells a key from a class such as `sk-fading-circle`.
    (&["sk-", "glpat-", "GOCSPX-"], r"[\w-]{0,200}?[[:alnum:]]{16}[\w-]*"),
    (&["sk_live_", "sk_test_", "rk_live_", "whsec_"], r"[[:alnum:]]{16,}"),
    // GitHub, npm, Hugging Face, Groq, Shopify, DigitalOcean and xAI.
    (&["ghp_", "gho_", "ghu_", "ghs_", "ghr_", "npm_", "hf_", "gsk_", "shpat_", "dop_v1_", "xai-"], r"[[:alnum:]]{30,}"),
    (&["github_pat_", "dckr_pat_", "pypi-AgE", "AIza", "ya29.", "hvs.CA", "AGE-SECRET-KEY-1"], r"[\w-]{26,}"),
    (&["xoxa-", "xoxb-", "xoxp-", "xoxr-", "xoxs-", "xapp-"], r"\d[[:alnum:]-]{14,}"),
    (&["hooks.slack.com/services/"], r"(T\w{6,}/B\w{6,}/\w{20,})"),
    // The clouds of Amazon, Alibaba, Tencent and Microsoft.
    (&["AKIA", "ASIA"], r"[A-Z0-9]{16}\b"),
    (&["secret_access_key", "SECRET_ACCESS_KEY", "ecretAccessKey"], r#"[\\"'`=:\s]{1,12}([[:alnum:]/+]{40})(?:[^[:alnum:]/+]|$)"#),
    (&["LTAI"], r"[[:alnum:]]{12,20}\b"),
    (&["AKID"], r"[[:alnum:]]{32}\b"),
    (&["AccountKey=", "SharedAccessKey="], r"([[:alnum:]/+]{40,}=*)"),
    // SendGrid, and JSON Web Tokens.
    (&["SG."], r"[\w-]{20,24}\.[\w-]{39,}"),
    (&["eyJ"], r"[\w-]{8,500}\.eyJ[\w-]{8,}\.[\w-]{16,}"),
    // A private key that has been put in Base64 once more, as Kubernetes does.
    (&["LS0tLS1CRUdJTi"], r"[[:alnum:]]{0,16}(?:UFJJVkFURSBLRV|BSSVZBVEUgS0VZ|QUklWQVRFIEtFW)[[:alnum:]/+]{40,}=*"),
    // A password may hold an `@` or a `/`.
    (&["://", r":\/\/"], r#"[^\s/:"'`<>]{0,100}:([^\s/"'`<>]{1,200}|[^\s@"'`<>]{1,200})@[\w\[$<{/]"#),
];

/// What docs and templates write in a password's place.
#[rustfmt::skip]
const PLACEHOLDERS: &[&str] = &["bar", "mypassword", "pass", "passwd", "password", "pw", "pwd", "secret", "token", "your_password", "yourpassword"];

struct Starts {
    searcher: AhoCorasick,
    /// The index in [`SHAPES`] of each start.
    shapes: Vec<usize>,
}

static STARTS: LazyLock<Starts> = LazyLock::new(|| {
    let all = SHAPES.iter().enumerate().flat_map(|(index, (starts, _))| starts.iter().map(move |start| (start, index)));
    let (starts, shapes): (Vec<&str>, _) = all.unzip();
    let searcher = AhoCorasick::builder().match_kind(MatchKind::LeftmostFirst).build(starts);
    Starts { searcher: searcher.expect("the starts are few and short"), shapes }
});

fn pattern_of(shape: usize) -> &'static Regex {
    static PATTERNS: [OnceLock<Regex>; SHAPES.len()] = [const { OnceLock::new() }; SHAPES.len()];
    PATTERNS[shape]
        .get_or_init(|| Regex::new(&format!("(?-u)^(?:{})", SHAPES[shape].1)).expect("the tests try each shape"))
}

/// Such as `sk-xxxxxxxx`, `${PASSWORD}`, `$PASS`, `%s` and `****`.
fn is_placeholder(secret: &str) -> bool {
    let secret = secret.to_ascii_lowercase();
    let is_variable = |name: &str| name.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'_');
    PLACEHOLDERS.contains(&&*secret)
        || secret.contains("xxxxxxxx")
        || secret.trim_matches(['x', '*', '.']).is_empty()
        || secret.strip_prefix('$').is_some_and(is_variable)
        || (secret.starts_with(['{', '[', '(']) && secret.ends_with(['}', ']', ')']))
        || ["%s", "%v", "%(", "$("].iter().any(|start| secret.starts_with(start))
        || ["${", "#{", "{{"].iter().any(|opening| secret.contains(opening))
}

/// Whether what seems a password is a port with a path, as in `host:80/a@b`, or an image's tag before its digest.
fn is_part_of_address(password: &str, after: &str) -> bool {
    let after_digits = password.trim_start_matches(|character: char| character.is_ascii_digit());
    (after_digits.len() < password.len() && after_digits.starts_with(['/', '\\', '?', '#']))
        || after.starts_with("@sha256:")
}

/// Whether a word can start after `before`. The last letter or digit of an escape is no part of one: `\n` and `\u0022` in a
/// string, `%3D` in a URL, or a colour's `[32m` in a log.
fn is_word_start(before: &[u8]) -> bool {
    let ends_colour = || {
        let mut earlier =
            before.iter().rev().skip(1).take(20).skip_while(|byte| byte.is_ascii_digit() || **byte == b';');
        before.ends_with(b"m") && earlier.next() == Some(&b'[')
    };
    before.last().is_none_or(|byte| !byte.is_ascii_alphanumeric())
        || matches!(before, [.., b'\\', _] | [.., b'%', _, _] | [.., b'\\', b'x', _, _] | [.., b'\\', b'u', _, _, _, _])
        || ends_colour()
}

/// The secret of the `shape` whose fixed `start` has been found.
fn secret_at(text: &str, shape: usize, start: Range<usize>) -> Option<Range<usize>> {
    let (pattern, rest) = (pattern_of(shape), &text.as_bytes()[start.end..]);
    let has_group = pattern.captures_len() > 1;
    // Asking for a group is far slower than asking whether there is a match.
    if !(has_group || is_word_start(&text.as_bytes()[..start.start])) || !pattern.is_match(rest) {
        return None;
    }
    let found = pattern.captures(rest)?.get(usize::from(has_group))?;
    Some(if has_group { start.end + found.start() } else { start.start }..start.end + found.end())
}

/// Where the tokens and passwords of `text` are.
pub fn find(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    STARTS.searcher.find_iter(text).filter_map(move |start| {
        let secret =
            (start.start() >= end).then(|| secret_at(text, STARTS.shapes[start.pattern()], start.range()))??;
        end = secret.end;
        let (found, after) = (&text[secret.clone()], &text[end..]);
        let is_harmless = is_placeholder(found) || (after.starts_with('@') && is_part_of_address(found, after));
        end = if is_harmless && after.starts_with('@') { secret.start } else { end };
        (!is_harmless).then_some(secret)
    })
}
