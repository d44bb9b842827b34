//! Puts subagents under the sessions that they work for.

use std::collections::{HashMap, HashSet};

/// Orders `sessions` so that each subagent follows its parent, and otherwise keeps their order. `ids` gives a session's
/// id and, for a subagent, its parent's. Each comes with its depth: 0, or for a subagent one more than its parent's.
pub fn nest<T>(sessions: Vec<T>, ids: impl Fn(&T) -> (&str, Option<&str>)) -> Vec<(usize, T)> {
    let known: HashSet<&str> = sessions.iter().map(|session| ids(session).0).collect();
    let (mut children, mut roots) = (HashMap::<String, Vec<usize>>::new(), Vec::new());
    for (index, session) in sessions.iter().enumerate() {
        match ids(session).1.filter(|parent| known.contains(parent)) {
            Some(parent) => children.entry(parent.into()).or_default().push(index),
            None => roots.push(index),
        }
    }
    // Sessions that name each other as parents are reached from no root, so every index is tried after the roots.
    let mut stack: Vec<_> = roots.into_iter().chain(0..sessions.len()).rev().map(|index| (index, 0)).collect();
    let mut waiting: Vec<_> = sessions.into_iter().map(Some).collect();
    let mut nested = Vec::new();
    while let Some((index, depth)) = stack.pop() {
        let Some(session) = waiting[index].take() else { continue };
        stack.extend(children.remove(ids(&session).0).into_iter().flatten().rev().map(|child| (child, depth + 1)));
        nested.push((depth, session));
    }
    nested
}
