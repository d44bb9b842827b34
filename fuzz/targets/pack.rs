//! A prompt fits its budget, accounts for every file, and gives each whole file back unchanged but for its secrets. The
//! first three bytes choose the settings, and 0xFF parts a query and the files. Run it with `-timeout=2 -rss_limit_mb=300`.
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
    let query = find::Query::new(&String::from_utf8_lossy(parts.next().unwrap_or_default())).ok();
    let files = NAMES.map(|name| (name, parts.next().unwrap_or_default()));
    let control = Control::unwatched();
    let workspace = folder::workspace_with(files);
    let reader = folder::reader(&workspace, workspace::Purpose::Quote, &counter);
    let pack = pack::pack(&entries, query.as_ref(), budget, reader).unwrap();

    assert!(pack.tokens <= budget);
    assert_eq!(pack.tokens, counter.count(&pack.text, control).unwrap());
    let skipped = pack.skipped.iter().map(|skip| &skip.path);
    let mut told: Vec<_> =
        pack.whole.iter().chain(&pack.excerpted).chain(&pack.outlined).chain(&pack.omitted).chain(skipped).collect();
    told.sort();
    assert_eq!(told, NAMES);

    // Reads the prompt as a model would: a wrapper ends at the first thing that looks like its closing tag.
    let mut rest = pack.text.as_str();
    while !rest.is_empty() && !rest.starts_with("<omitted ") {
        let (tag, after) = rest[1..].split_once(" path=\"").unwrap();
        let (path, after) = after.split_once("\">\n").unwrap();
        let (body, after) = after.split_once(&format!("</{tag}>")).unwrap();
        if tag.starts_with("file") && pack.masked.iter().all(|masked| masked.path != path) {
            let text = str::from_utf8(files.iter().find(|file| file.0 == path).unwrap().1).unwrap();
            let text = text.strip_prefix('\u{FEFF}').unwrap_or(text);
            assert!(body == text || body.strip_suffix('\n') == Some(text));
        }
        rest = &after[1..];
    }
    assert!(pack.text.is_empty() || rest.is_empty() == pack.omitted.is_empty());
});
