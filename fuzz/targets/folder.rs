//! A folder of the fuzzing process's own, for the targets that read files.

use std::path::PathBuf;

use dsh_token_native::workspace::{Purpose, Reader, Scope, Workspace};
use dsh_token_native::{Control, Counter};

/// Writes the files, over those of the run before, and opens the folder as a workspace.
pub fn workspace_with<'a>(files: impl IntoIterator<Item = (&'a str, &'a [u8])>) -> Workspace {
    let root: PathBuf = std::env::temp_dir().join(format!("dsh-token-native-fuzz-{}", std::process::id()));
    for (name, contents) in files {
        let path = root.join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, contents).unwrap();
    }
    let root = root.to_str().unwrap().into();
    Workspace::open(&Scope { root, cwd: None, also_readable: Vec::new(), confined: true }).unwrap()
}

/// Reads a workspace as a job does.
pub fn reader<'a>(workspace: &'a Workspace, purpose: Purpose, counter: &'a Counter) -> Reader<'a> {
    Reader { workspace, purpose, encoding: None, counter, control: Control::unwatched() }
}
