//! Counted files as a tree of folders: the totals of each, and the parts worth showing.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::path::Path;

use schemars::JsonSchema;
use serde::Serialize;

use super::Entry;
use super::root::is_under_cwd;

struct Node<'a> {
    path: &'a str,
    /// Always earlier in the list.
    parent: Option<usize>,
    is_folder: bool,
    tokens: usize,
    chars: usize,
    files: usize,
}

/// A file or folder in a summary.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Branch {
    /// A folder's ends in `/`.
    pub path: String,
    /// In it, or in all under it.
    pub tokens: usize,
    /// How many files it stands for.
    pub files: usize,
}

/// Files and the folders above them.
pub struct Tree<'a> {
    nodes: Vec<Node<'a>>,
}

fn parent_of(path: &str) -> Option<&str> {
    path.rsplit_once('/').map(|(parent, _)| parent)
}

impl<'a> Tree<'a> {
    /// Outside the working directory, the tree goes up only as far as the folders that were `named`.
    pub fn new(files: &'a [Entry], named: &[String]) -> Self {
        let belongs = |folder: &&str| {
            is_under_cwd(folder) || named.iter().any(|base| !base.is_empty() && Path::new(folder).starts_with(base))
        };
        let (mut nodes, mut folders) = (Vec::with_capacity(2 * files.len()), HashMap::new());
        for file in files {
            let (mut parent, mut new_folders) = (None, Vec::new());
            for folder in std::iter::successors(parent_of(&file.path), |path| parent_of(path)) {
                parent = folders.get(folder).copied();
                if parent.is_some() || !belongs(&folder) {
                    break;
                }
                new_folders.push(folder);
            }
            for path in new_folders.into_iter().rev() {
                nodes.push(Node { path, parent, is_folder: true, tokens: 0, chars: 0, files: 0 });
                parent = Some(nodes.len() - 1);
                folders.insert(path, nodes.len() - 1);
            }
            let Entry { ref path, tokens, chars } = *file;
            nodes.push(Node { path, parent, is_folder: false, tokens, chars, files: 1 });
        }
        for index in (0..nodes.len()).rev() {
            if let Node { parent: Some(parent), tokens, chars, files, .. } = nodes[index] {
                nodes[parent].tokens += tokens;
                nodes[parent].chars += chars;
                nodes[parent].files += files;
            }
        }
        Self { nodes }
    }

    /// Every folder, with the totals of all that is under it.
    pub fn folders(&self) -> Vec<Entry> {
        let folders = self.nodes.iter().filter(|node| node.is_folder);
        folders.map(|node| Entry { path: node.path.into(), tokens: node.tokens, chars: node.chars }).collect()
    }

    /// The `count` files and folders that best show where the tokens are, most telling first. A folder always comes
    /// before what it holds, so any start of the list is a tree too.
    ///
    /// They are ranked by their tokens, divided by four for each level down. By tokens alone, the inside of the
    /// largest folder would crowd out its neighbours. A folder that holds just one thing gives its place to that.
    pub fn branches(&self, count: usize) -> Vec<Branch> {
        let mut holds_one_thing = vec![false; self.nodes.len()];
        let mut levels = vec![0; self.nodes.len()];
        for (index, node) in self.nodes.iter().enumerate() {
            if let Some(parent) = node.parent {
                holds_one_thing[parent] = self.nodes[parent].files == node.files;
                levels[index] = levels[parent] + u32::from(!holds_one_thing[parent]);
            }
        }
        let weight = |index: usize| self.nodes[index].tokens.checked_shr(2 * levels[index]).unwrap_or(0);
        let mut ranked: Vec<_> = (0..self.nodes.len()).filter(|&index| !holds_one_thing[index]).collect();
        ranked.sort_unstable_by_key(|&index| (Reverse(weight(index)), levels[index], self.nodes[index].path));
        let branch = |&index: &usize| {
            let Node { path, is_folder, tokens, files, .. } = self.nodes[index];
            Branch { path: [path, if is_folder { "/" } else { "" }].concat(), tokens, files }
        };
        ranked.iter().take(count).map(branch).collect()
    }
}
