//! Weighs the parts that a package uses more than once.
//!
//! `anydoc` reads a slide, a chart or a page of notes anew each time that it is referred to, and copies the address of
//! a link. So a part that is light by itself may be asked for a million times.

use std::collections::HashMap;

use quick_xml::events::BytesStart;

use super::weight::{Load, Weight};
use super::xml;
use crate::Reason;

/// What a `Relationship` element says: which part refers to what, by which id.
struct Relationship {
    source: String,
    id: Vec<u8>,
    target: String,
    /// Notes belong to a slide without its naming their id.
    is_notes: bool,
}

/// Parts are known by their file's name alone, however a path to them is spelt.
#[derive(Default)]
pub struct References {
    weights: HashMap<String, Weight>,
    relationships: Vec<Relationship>,
    /// How often each part names each id.
    uses: HashMap<(String, Vec<u8>), usize>,
}

fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

impl References {
    pub fn note_weight(&mut self, part: &str, weight: Weight) {
        let heaviest = self.weights.entry(file_name(part).into()).or_default();
        *heaviest =
            Weight { nodes: heaviest.nodes.max(weight.nodes), text_bytes: heaviest.text_bytes.max(weight.text_bytes) };
    }

    pub fn note_element(&mut self, part: &str, name: &[u8], element: &BytesStart) {
        match name {
            b"Relationship" => {
                let [id, kind, target] =
                    ["Id", "Type", "Target"].map(|name| xml::attribute(element, name).unwrap_or_default());
                let source = file_name(part).trim_end_matches(".rels").into();
                self.relationships.push(Relationship {
                    source,
                    id: id.into(),
                    target,
                    is_notes: kind.ends_with("/notesSlide"),
                });
            }
            b"sldId" | b"chart" | b"relIds" | b"hyperlink" | b"hlinkClick" | b"blip" | b"altChunk" => {
                for (_, id) in xml::attributes(element).filter(|(name, _)| matches!(*name, b"id" | b"dm" | b"link")) {
                    *self.uses.entry((file_name(part).into(), id.into())).or_default() += 1;
                }
            }
            _ => {}
        }
    }

    /// Adds to `load` each use of a part after its first.
    pub fn weigh(self, load: &Load) -> Result<(), Reason> {
        let mut uses_by_part: HashMap<String, usize> = HashMap::new();
        for Relationship { source, id, target, is_notes } in self.relationships {
            let uses = self.uses.get(&(source, id)).copied().unwrap_or(0).max(is_notes.into());
            load.add(Weight { nodes: 0, text_bytes: target.len() }, uses)?;
            *uses_by_part.entry(file_name(&target).into()).or_default() += uses;
        }
        let weight_of = |part: &String| self.weights.get(part).copied().unwrap_or_default();
        uses_by_part.iter().try_for_each(|(part, uses)| load.add(weight_of(part), uses.saturating_sub(1)))
    }
}
