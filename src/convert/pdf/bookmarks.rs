//! Reads a PDF's bookmarks, and the places that they point to.
//!
//! `lopdf`'s table of contents keeps one bookmark for each title, and only its page.

use std::collections::{HashMap, HashSet};

use lopdf::{Dictionary, Document, Object, ObjectId};

use super::document::{array, dictionary, text_string};
use super::geometry::View;
use crate::Reason;
use crate::convert::limits::{PDF_BOOKMARKS, TITLE_BYTES};
use crate::convert::markdown::one_line;

pub struct Bookmark {
    /// From 1.
    pub level: usize,
    pub title: String,
    pub place: Place,
}

/// A page, and how far it is from that page's left and bottom edges, where the bookmark says.
#[derive(Clone, Copy)]
pub struct Place {
    pub page_index: usize,
    pub left: Option<f32>,
    pub top: Option<f32>,
}

struct Places<'a> {
    document: &'a Document,
    page_ids: &'a [ObjectId],
    page_indices: HashMap<ObjectId, usize>,
    by_name: HashMap<&'a [u8], &'a Object>,
}

/// The places that have names. Old files list them in one dictionary, and newer ones in a tree.
fn named_places<'a>(document: &'a Document, catalog: &'a Dictionary) -> HashMap<&'a [u8], &'a Object> {
    let listed = dictionary(document, catalog, b"Dests").into_iter().flatten();
    let mut places: HashMap<_, _> = listed.map(|(name, place)| (name.as_slice(), place)).collect();
    let root = dictionary(document, catalog, b"Names").and_then(|names| dictionary(document, names, b"Dests"));
    let (mut waiting, mut seen) = (Vec::from_iter(root), HashSet::new());
    while let Some(node) = waiting.pop() {
        let [pairs, children] = [&b"Names"[..], b"Kids"].map(|key| array(document, node, key));
        if seen.insert(pairs.as_ptr()) {
            let name_of = |name| document.dereference(name).and_then(|(_, name)| name.as_str()).ok();
            places.extend(pairs.as_chunks::<2>().0.iter().filter_map(|pair| Some((name_of(&pair[0])?, &pair[1]))));
        }
        if seen.insert(children.as_ptr()) {
            waiting.extend(children.iter().filter_map(|child| document.dereference(child).ok()?.1.as_dict().ok()));
        }
    }
    places
}

impl Places<'_> {
    fn of(&self, bookmark: &Dictionary) -> Option<Place> {
        let document = self.document;
        let action = dictionary(document, bookmark, b"A").filter(|action| !action.has(b"F"));
        let mut target =
            bookmark.get_deref(b"Dest", document).ok().or_else(|| action?.get_deref(b"D", document).ok())?;
        if let Object::Name(name) | Object::String(name, _) = target {
            target = document.dereference(self.by_name.get(name.as_slice())?).ok()?.1;
        }
        if let Object::Dictionary(wrapper) = target {
            target = wrapper.get_deref(b"D", document).ok()?;
        }
        let (page, view) = target.as_array().ok()?.split_first()?;
        let page_index = match page {
            Object::Integer(index) => usize::try_from(*index).ok()?,
            _ => *self.page_indices.get(&page.as_reference().ok()?)?,
        };
        let page = View::of(document, document.get_dictionary(*self.page_ids.get(page_index)?).ok()?);
        let number = |index: usize| view.get(index)?.as_float().ok();
        let (left, top) = match view.first().and_then(|kind| kind.as_name().ok()) {
            Some(b"XYZ") => (number(1), number(2)),
            Some(b"FitH" | b"FitBH") => (None, number(1)),
            Some(b"FitR") => (number(1), number(4)),
            _ => (None, None),
        };
        let [x, y] = page.matrix.apply([left.unwrap_or(0.0), top.unwrap_or(0.0)]);
        Some(Place { page_index, left: left.and(Some(x)), top: top.and(Some(y)) })
    }
}

fn title_of(document: &Document, bookmark: &Dictionary) -> Option<String> {
    let bytes = bookmark.get_deref(b"Title", document).and_then(Object::as_str).ok()?;
    Some(one_line(&text_string(&bytes[..bytes.len().min(TITLE_BYTES)]))).filter(|title| !title.is_empty())
}

/// The bookmarks that lead into this file, in the order of a viewer's list.
pub fn read(document: &Document, page_ids: &[ObjectId]) -> Result<Vec<Bookmark>, Reason> {
    let catalog = document.catalog().map_err(|_| Reason::Damaged)?;
    let Some(root) = dictionary(document, catalog, b"Outlines") else { return Ok(Vec::new()) };
    let page_indices = page_ids.iter().copied().zip(0..).collect();
    let places = Places { document, page_ids, page_indices, by_name: named_places(document, catalog) };

    let (mut bookmarks, mut seen) = (Vec::new(), HashSet::new());
    // Bookmarks that only group others, and take the place of the first of them.
    let mut groups: Vec<(usize, String)> = Vec::new();
    let mut waiting = vec![(1, root.get(b"First"))];
    while let Some((level, link)) = waiting.pop() {
        let id = link.and_then(Object::as_reference).ok().filter(|&id| seen.insert(id));
        let Some(node) = id.and_then(|id| document.get_dictionary(id).ok()) else { continue };
        if seen.len() > PDF_BOOKMARKS {
            return Err(Reason::TooComplex);
        }
        waiting.extend([(level, node.get(b"Next")), (level + 1, node.get(b"First"))]);
        groups.truncate(groups.partition_point(|(group_level, _)| *group_level < level));
        groups.extend(title_of(document, node).map(|title| (level, title)));
        if let Some(place) = places.of(node) {
            bookmarks.extend(groups.drain(..).map(|(level, title)| Bookmark { level, title, place }));
        }
    }
    Ok(bookmarks)
}
