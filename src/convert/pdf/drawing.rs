//! Reduces a page to the instructions that write its text, and the straight lines that may rule a table.
//!
//! A chart or a map has a million instructions and a dozen words, so this is what keeps a page quick and in bounds.
//! The forms that a page draws are written out in place. Colours and rendering modes go too, so the invisible text
//! that OCR lays over a scan is read.

use std::collections::HashSet;
use std::io::Write;
use std::sync::{Mutex, PoisonError};

use lopdf::{Dictionary, Document, Object, ObjectId, Stream};
use pdf_inspector::PdfLine;
use rayon::prelude::*;

use super::open::{array, dictionary, lineage, numbers, unpack};
use super::tokens::{self, Tokens};
use crate::convert::keep_going;
use crate::convert::limits::{self, Allowance, PAGE_INSTRUCTION_BYTES, PAGE_PIECES, PAGE_RULES, PDF_DEPTH};
use crate::{Control, Reason};

/// The size of a page that states none.
const LETTER: [f32; 4] = [0.0, 0.0, 612.0, 792.0];

/// What is kept of a page.
#[derive(Default)]
pub struct Drawing {
    /// Its left, bottom, right and top edges, in points.
    pub edges: [f32; 4],
    /// Empty if the page writes no text.
    pub instructions: Vec<u8>,
    /// The fonts that the instructions name as `/F0`, `/F1` and so on.
    pub fonts: Vec<Object>,
    /// Level and upright lines, measured from the page's bottom left corner.
    pub rules: Vec<PdfLine>,
    pub has_pictures: bool,
}

/// A transformation of the plane, as PDF writes it.
type Matrix = [f32; 6];

fn apply(matrix: Matrix, [x, y]: [f32; 2]) -> [f32; 2] {
    [matrix[0] * x + matrix[2] * y + matrix[4], matrix[1] * x + matrix[3] * y + matrix[5]]
}

/// `inner`, and then `outer`.
fn compose(inner: Matrix, outer: Matrix) -> Matrix {
    let turn = [outer[0], outer[1], outer[2], outer[3], 0.0, 0.0];
    let [first, second] = [apply(turn, [inner[0], inner[1]]), apply(turn, [inner[2], inner[3]])];
    let shift = apply(outer, [inner[4], inner[5]]);
    [first[0], first[1], second[0], second[1], shift[0], shift[1]]
}

fn operands_as_numbers<const COUNT: usize>(operands: &[&[u8]]) -> Option<[f32; COUNT]> {
    let numbers = operands.last_chunk::<COUNT>()?.map(|token| tokens::number(token).unwrap_or(f32::NAN));
    numbers.iter().all(|number| number.is_finite()).then_some(numbers)
}

/// What the pages of a document share.
struct Shared<'a> {
    document: &'a Document,
    control: &'a Control,
    unpacked_bytes: &'a Allowance,
    instruction_bytes: Allowance,
    /// Forms that were found to write no text, such as a logo or the dot of a scatter plot.
    textless_forms: Mutex<HashSet<ObjectId>>,
}

/// What `q` saves and `Q` restores.
struct Saved {
    matrix: Matrix,
    instruction_bytes: usize,
    pieces: usize,
}

struct PageReader<'a> {
    shared: &'a Shared<'a>,
    drawing: Drawing,
    matrix: Matrix,
    saved: Vec<Saved>,
    /// The points of the path that is being built, each with whether a line leads to it.
    path: Vec<([f32; 2], bool)>,
    pieces: usize,
    open_forms: Vec<ObjectId>,
    is_in_text: bool,
}

impl<'a> PageReader<'a> {
    fn keep(&mut self, operands: &[&[u8]], operator: &[u8]) -> Result<(), Reason> {
        for token in operands.iter().chain([&operator]) {
            self.drawing.instructions.extend_from_slice(token);
            self.drawing.instructions.push(b' ');
        }
        let is_within = self.drawing.instructions.len() <= PAGE_INSTRUCTION_BYTES && self.pieces <= PAGE_PIECES;
        if is_within { Ok(()) } else { Err(Reason::TooComplex) }
    }

    fn save(&mut self) -> Result<(), Reason> {
        let instruction_bytes = self.drawing.instructions.len();
        self.saved.push(Saved { matrix: self.matrix, instruction_bytes, pieces: self.pieces });
        self.keep(&[], b"q")
    }

    fn restore(&mut self) -> Result<(), Reason> {
        let Some(saved) = self.saved.pop() else { return Ok(()) };
        self.matrix = saved.matrix;
        if saved.pieces == self.pieces && !self.is_in_text {
            self.drawing.instructions.truncate(saved.instruction_bytes);
            return Ok(());
        }
        self.keep(&[], b"Q")
    }

    fn transform(&mut self, matrix: Matrix) -> Result<(), Reason> {
        self.matrix = compose(matrix, self.matrix);
        matrix
            .iter()
            .try_for_each(|number| write!(self.drawing.instructions, "{number} "))
            .map_err(|_| Reason::Damaged)?;
        self.keep(&[], b"cm")
    }

    fn add_point(&mut self, point: [f32; 2], is_joined: bool) {
        if self.path.len() < PAGE_RULES {
            self.path.push((apply(self.matrix, point), is_joined));
        }
    }

    fn paint_path(&mut self) {
        for pair in self.path.windows(2).filter(|pair| pair[1].1) {
            let ([x1, y1], [x2, y2]) = (pair[0].0, pair[1].0);
            let (width, height) = ((x2 - x1).abs(), (y2 - y1).abs());
            if width.min(height) < 1.0 && width.max(height) > 3.0 && self.drawing.rules.len() < PAGE_RULES {
                self.drawing.rules.push(PdfLine { x1, y1, x2, y2, page: 1 });
            }
        }
        self.path.clear();
    }

    /// The resource of a `kind`, such as `Font`, that a token names.
    fn resource(&self, resources: &[&'a Dictionary], kind: &[u8], token: &[u8]) -> Option<&'a Object> {
        let name = tokens::name(token);
        resources.iter().find_map(|resources| dictionary(self.shared.document, resources, kind)?.get(&name).ok())
    }

    fn choose_font(&mut self, font: Option<&Object>, size: &[u8]) -> Result<(), Reason> {
        let (fonts, font) = (&mut self.drawing.fonts, font.unwrap_or(&Object::Null));
        let index = fonts.iter().position(|known| known == font).unwrap_or(fonts.len());
        if index == fonts.len() {
            fonts.push(font.clone());
        }
        if fonts.len() > limits::PAGE_FONTS {
            return Err(Reason::TooComplex);
        }
        self.keep(&[format!("/F{index}").as_bytes(), size], b"Tf")
    }

    /// Draws a form or a picture, moved by `shift`.
    fn draw(&mut self, object: &'a Object, resources: &[&'a Dictionary], shift: [f32; 2]) -> Result<(), Reason> {
        let document = self.shared.document;
        let Ok((Some(id), Object::Stream(form))) = document.dereference(object) else {
            self.drawing.has_pictures = true;
            return Ok(());
        };
        let textless_forms = || self.shared.textless_forms.lock().unwrap_or_else(PoisonError::into_inner);
        if self.open_forms.contains(&id) || textless_forms().contains(&id) {
            return Ok(());
        }
        if self.open_forms.len() == PDF_DEPTH {
            return Err(Reason::TooComplex);
        }
        keep_going(self.shared.control)?;
        self.shared.unpacked_bytes.spend(limits::FORM_COST_BYTES)?;
        let (pieces_before, depth_before) = (self.pieces, self.saved.len());
        let own_matrix = numbers(document, &form.dict, b"Matrix").unwrap_or([1.0, 0.0, 0.0, 1.0, 0.0, 0.0]);
        let resources: Vec<_> =
            dictionary(document, &form.dict, b"Resources").into_iter().chain(resources.iter().copied()).collect();
        self.open_forms.push(id);
        self.save()?;
        self.transform(compose(own_matrix, [1.0, 0.0, 0.0, 1.0, shift[0], shift[1]]))?;
        let rules_before = self.drawing.rules.len();
        self.read(&unpack(form, self.shared.unpacked_bytes)?, &resources)?;
        while self.saved.len() > depth_before {
            self.restore()?;
        }
        self.open_forms.pop();
        if self.pieces == pieces_before {
            self.drawing.rules.truncate(rules_before);
            textless_forms().insert(id);
        }
        Ok(())
    }

    fn run(&mut self, operator: &[u8], operands: &[&[u8]], resources: &[&'a Dictionary]) -> Result<(), Reason> {
        match (operator, operands) {
            (b"Tj" | b"TJ" | b"'" | b"\"", _) => {
                self.pieces += 1;
                self.keep(operands, operator)?;
            }
            (b"Td" | b"TD" | b"Tm" | b"T*" | b"TL" | b"Tc" | b"Tw" | b"Tz" | b"Ts" | b"BDC" | b"BMC" | b"EMC", _) => {
                self.keep(operands, operator)?;
            }
            (b"BT" | b"ET", _) => {
                self.is_in_text = operator == b"BT";
                self.keep(&[], operator)?;
            }
            (b"Tf", [.., name, size]) => self.choose_font(self.resource(resources, b"Font", name), size)?,
            (b"q", _) => self.save()?,
            (b"Q", _) => self.restore()?,
            (b"cm", _) => operands_as_numbers(operands).map_or(Ok(()), |matrix| self.transform(matrix))?,
            (b"Do", [.., name]) => {
                self.resource(resources, b"XObject", name)
                    .map_or(Ok(()), |object| self.draw(object, resources, [0.0; 2]))?;
            }
            (b"BI", _) => self.drawing.has_pictures = true,
            (b"m" | b"l" | b"c" | b"v" | b"y", _) if self.drawing.rules.len() < PAGE_RULES => {
                operands_as_numbers(operands).into_iter().for_each(|point| self.add_point(point, operator == b"l"));
            }
            (b"re", _) => {
                if let Some([x, y, width, height]) = operands_as_numbers(operands) {
                    self.add_point([x, y], false);
                    for corner in [[x + width, y], [x + width, y + height], [x, y + height], [x, y]] {
                        self.add_point(corner, true);
                    }
                }
            }
            (b"S" | b"s" | b"f" | b"F" | b"f*" | b"B" | b"B*" | b"b" | b"b*", _) => self.paint_path(),
            (b"n", _) => self.path.clear(),
            _ => {}
        }
        Ok(())
    }

    fn read(&mut self, content: &[u8], resources: &[&'a Dictionary]) -> Result<(), Reason> {
        let mut operands = Vec::new();
        for token in Tokens(content) {
            if tokens::is_operator(token) {
                self.run(token, &operands, resources)?;
                operands.clear();
            } else if operands.len() < PAGE_INSTRUCTION_BYTES {
                operands.push(token);
            }
        }
        Ok(())
    }

    /// Draws what was typed into a form's field or onto the page.
    fn draw_annotation(&mut self, annotation: &'a Object) -> Option<Result<(), Reason>> {
        let document = self.shared.document;
        let annotation = document.dereference(annotation).ok()?.1.as_dict().ok()?;
        let look = dictionary(document, annotation, b"AP")?.get(b"N").ok()?;
        let form = document.dereference(look).ok()?.1.as_stream().ok()?;
        let (place, own) = (numbers::<4>(document, annotation, b"Rect")?, numbers::<4>(document, &form.dict, b"BBox")?);
        Some(self.draw(look, &[], [place[0].min(place[2]) - own[0], place[1].min(place[3]) - own[1]]))
    }
}

/// The streams that draw a page. A missing one means that the file was cut short.
fn content_streams<'a>(document: &'a Document, page: &'a Dictionary) -> Result<Vec<&'a Stream>, Reason> {
    let Ok(contents) = page.get(b"Contents") else { return Ok(Vec::new()) };
    let follow = |object| document.dereference(object).map(|(_, object)| object).map_err(|_| Reason::Damaged);
    let parts = follow(contents)?.as_array().map_or(std::slice::from_ref(contents), Vec::as_slice);
    parts.iter().filter_map(|part| follow(part).map(|part| part.as_stream().ok()).transpose()).collect()
}

/// The left, bottom, right and top edges of what a viewer shows of a page.
pub fn edges(document: &Document, page: &Dictionary) -> [f32; 4] {
    let find = |key: &[u8]| lineage(document, page).find_map(|node| numbers(document, node, key));
    let [x1, y1, x2, y2] = find(b"CropBox").or_else(|| find(b"MediaBox")).unwrap_or(LETTER);
    [x1.min(x2), y1.min(y2), x1.max(x2), y1.max(y2)]
}

fn read_page(shared: &Shared, id: ObjectId) -> Result<Drawing, Reason> {
    keep_going(shared.control)?;
    let document = shared.document;
    let page = document.get_dictionary(id).map_err(|_| Reason::Damaged)?;
    let mut content = Vec::new();
    for stream in content_streams(document, page)? {
        shared.unpacked_bytes.spend(limits::FORM_COST_BYTES)?;
        content.append(&mut unpack(stream, shared.unpacked_bytes)?);
        content.push(b'\n');
    }
    let edges = edges(document, page);
    let mut reader = PageReader {
        shared,
        drawing: Drawing { edges, ..Drawing::default() },
        matrix: [1.0, 0.0, 0.0, 1.0, -edges[0], -edges[1]],
        saved: Vec::new(),
        path: Vec::new(),
        pieces: 0,
        open_forms: Vec::new(),
        is_in_text: false,
    };
    let resources: Vec<_> =
        lineage(document, page).filter_map(|node| dictionary(document, node, b"Resources")).collect();
    reader.save()?;
    reader.read(&content, &resources)?;
    while !reader.saved.is_empty() {
        reader.restore()?;
    }
    let annotations = array(document, page, b"Annots").iter().take(PAGE_PIECES);
    annotations.filter_map(|annotation| reader.draw_annotation(annotation)).collect::<Result<(), _>>()?;
    if reader.pieces == 0 {
        return Ok(Drawing { edges, has_pictures: reader.drawing.has_pictures, ..Drawing::default() });
    }
    shared.instruction_bytes.spend(reader.drawing.instructions.len())?;
    Ok(reader.drawing)
}

pub fn read_all(
    document: &Document,
    page_ids: &[ObjectId],
    file_bytes: usize,
    unpacked_bytes: &Allowance,
    control: &Control,
) -> Result<Vec<Drawing>, Reason> {
    let instruction_bytes = Allowance::new(limits::instruction_bytes(file_bytes), Reason::UnpacksTooLarge);
    let shared = Shared { document, control, unpacked_bytes, instruction_bytes, textless_forms: Mutex::default() };
    page_ids.par_iter().map(|&id| read_page(&shared, id)).collect()
}
