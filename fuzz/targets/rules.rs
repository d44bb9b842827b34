//! Any ignore rules and any entry give files or a clear refusal, and naming a folder shows what the whole walk shows
//! of it. The input is two `.gitignore` files and an entry, parted by 0xFF. Run it with `-timeout=2 -rss_limit_mb=300`.
#![no_main]

use dsh_token_native::workspace::{Overview, Purpose};
use dsh_token_native::*;

mod folder;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let mut parts = input.split(|&byte| byte == 0xFF);
    let [outer, inner, entry] = [(); 3].map(|()| parts.next().unwrap_or_default());
    // Repeats are what makes a matcher backtrack.
    let (long, deep) = (format!("a/{}", "a".repeat(200)), format!("{}b", "a/".repeat(40)));
    let names = [".git/HEAD", "b.md", "a/b.md", "a/.b/茶", "b/[a]", &long, &deep].map(|name| (name, &b"x"[..]));
    let workspace = folder::workspace_with(names.into_iter().chain([(".gitignore", outer), ("a/.gitignore", inner)]));
    let walk = |entries: &[&str]| {
        let entries: Vec<String> = entries.iter().map(|&entry| entry.into()).collect();
        match Overview::of(&entries, folder::reader(&workspace, Purpose::Count, &Counter::Classic)) {
            Ok(overview) => Some(overview.files.into_iter().map(|file| file.path).collect::<Vec<_>>()),
            Err(Error::File { reason: Reason::TooManyRules | Reason::BadGlob, .. }) => None,
            Err(error) => panic!("{error:?}"),
        }
    };
    let Some(mut all) = walk(&["."]) else { return };
    let entry = String::from_utf8_lossy(entry);
    walk(&[&entry]);
    if let Some(fewer) = walk(&[".", &format!("!{entry}")]) {
        assert!(fewer.iter().all(|path| all.contains(path)));
    }
    all.retain(|path| path.starts_with("a/"));
    if !all.is_empty() {
        assert_eq!(walk(&["a"]), Some(all));
    }
});
