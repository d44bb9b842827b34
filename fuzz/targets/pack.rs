//! A prompt fits its budget, accounts for every file, and gives each whole file back unchanged. The first three bytes
//! choose the settings, and 0xFF parts the files. Run it with `-timeout=2 -rss_limit_mb=300`.
#![no_main]

use dsh_token_native::*;

mod folder;

const NAMES: [&str; 5] = ["a.md", "b.rs", "c.txt", "d/e.py", "d/f.html"];

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let [low, high, settings, files @ ..] = input else { return };
    let budget = usize::from(u16::from_le_bytes([*low, high % 4]));
    let counter = if settings & 1 == 0 { Counter::Classic } else { Counter::Calibrated };
    let entries: Vec<String> = if settings & 2 == 0 { vec![".".into()] } else { NAMES.map(String::from).into() };
    let mut parts = files.split(|&byte| byte == 0xFF);
    let files = NAMES.map(|name| (name, parts.next().unwrap_or_default()));
    let control = Control::unwatched();
    let pack = workspace::pack(&folder::workspace_with(files), &entries, budget, None, &counter, control).unwrap();

    assert!(pack.tokens <= budget);
    assert_eq!(pack.tokens, counter.count(&pack.text, control).unwrap());
    let skipped = pack.skipped.iter().map(|skip| &skip.path);
    let mut told: Vec<_> = pack.whole.iter().chain(&pack.outlined).chain(&pack.omitted).chain(skipped).collect();
    told.sort();
    assert_eq!(told, NAMES);

    // Reads the prompt as a model would: a wrapper ends at the first thing that looks like its closing tag.
    let mut rest = pack.text.as_str();
    for _ in 0..pack.whole.len() + pack.outlined.len() + pack.begun.iter().len() {
        let (tag, after) = rest[1..].split_once(" path=\"").unwrap();
        let (path, after) = after.split_once("\">\n").unwrap();
        let (body, after) = after.split_once(&format!("</{tag}>")).unwrap();
        if tag.starts_with("file") {
            let text = str::from_utf8(files.iter().find(|file| file.0 == path).unwrap().1).unwrap();
            let text = text.strip_prefix('\u{FEFF}').unwrap_or(text);
            assert!(body == text || body.strip_suffix('\n') == Some(text));
        }
        rest = &after[1..];
    }
    assert!(rest.is_empty() || rest.starts_with("<omitted "));
});
